import { type ServerPort, serverPortText, UserError } from "@codex/protocol";
import { Select } from "../dialogs/select.ts";
import type { SlashCommand } from "./command.ts";

function stateOf({ url, isListening }: ServerPort): string {
  if (url === null) return "in the sandbox only; Enter opens it on this machine";
  return isListening ? url : `${url}, but its server has ended`;
}

export const portsCommand: SlashCommand<"client" | "conversation" | "dialogs" | "notice"> = {
  name: "ports",
  summary: "list the sandbox's servers, or open one",
  argument: "[[close] port]",
  async run(chat, argument) {
    const [written, closes, digits] = /^(?:(close\s+)?:?(\d{1,5}))?$/i.exec(argument) ?? [];
    if (written === undefined) throw new UserError("Give a port, as in /ports 3000 or /ports close 3000.");
    const { client, conversation } = chat;
    const { id: threadId } = await conversation.current();
    if (closes) {
      const { closed } = await client.request("thread/ports/close", { threadId, port: Number(digits) });
      return chat.notice("info", `Port ${digits} ${closed ? "is no longer" : "was not"} forwarded.`);
    }
    const { data } = await client.request("thread/ports/list", { threadId });
    if (!digits && data.length === 0) return chat.notice("info", "No server listens in the sandbox.");
    const choices = data.map((each) => ({ label: String(each.port), detail: stateOf(each), value: each.port }));
    const port = digits ? Number(digits) : await chat.dialogs.show(new Select({ title: "Servers", choices }));
    if (typeof port !== "number") return;
    const known = data.find((each) => each.port === port);
    // A new address comes as a notification, which every client of the thread shows.
    if (known?.url) chat.notice("info", serverPortText(known, ""));
    else await client.request("thread/ports/forward", { threadId, port });
  },
};
