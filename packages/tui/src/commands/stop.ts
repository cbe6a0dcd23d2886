import { UserError } from "@codex/protocol";
import type { SlashCommand } from "./command.ts";

export const stopCommand: SlashCommand<"client" | "conversation" | "notice"> = {
  name: "stop",
  summary: "end the running commands, or one of them",
  argument: "[number]",
  async run(chat, processId) {
    const { client, conversation } = chat;
    const { id: threadId } = await conversation.current();
    if (processId === "") {
      await client.request("thread/backgroundTerminals/clean", { threadId });
      return chat.notice("info", "No command is running now.");
    }
    const { terminated } = await client.request("thread/backgroundTerminals/terminate", { threadId, processId });
    if (!terminated) throw new UserError(`No running command has the number ${processId}. /ps lists them.`);
  },
};
