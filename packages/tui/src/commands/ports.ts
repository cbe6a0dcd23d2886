import type { ServerPort } from "@codex/protocol";
import { runPortsCommand } from "@codex/ui-model";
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
    const { id: threadId } = await chat.conversation.current();
    await runPortsCommand(chat.client, threadId, argument, {
      tell: (text) => chat.notice("info", text),
      async list(servers) {
        const choices = servers.map((each) => ({ label: String(each.port), detail: stateOf(each), value: each.port }));
        const port = await chat.dialogs.show(new Select({ title: "Servers", choices }));
        return typeof port === "number" ? port : null;
      },
    });
  },
};
