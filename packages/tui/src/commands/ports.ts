import { type ServerPort, serverPortText } from "@codex/protocol";
import { portsRequestIn } from "@codex/ui-model";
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
    const { port: given, closes } = portsRequestIn(argument);
    const { client, conversation } = chat;
    const { id: threadId } = await conversation.current();
    if (closes && given !== null) {
      const { closed } = await client.request("thread/ports/close", { threadId, port: given });
      return chat.notice("info", `Port ${given} ${closed ? "is no longer" : "was not"} forwarded.`);
    }
    const { data } = await client.request("thread/ports/list", { threadId });
    if (given === null && data.length === 0) return chat.notice("info", "No server listens in the sandbox.");
    const choices = data.map((each) => ({ label: String(each.port), detail: stateOf(each), value: each.port }));
    const port = given ?? (await chat.dialogs.show(new Select({ title: "Servers", choices })));
    if (typeof port !== "number") return;
    const known = data.find((each) => each.port === port);
    // A new address comes as a notification, which every client of the thread shows.
    if (known?.url) chat.notice("info", serverPortText(known, ""));
    else await client.request("thread/ports/forward", { threadId, port });
  },
};
