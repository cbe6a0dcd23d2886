import type { SlashCommand } from "./command.ts";

export const newCommand: SlashCommand<"conversation" | "notice"> = {
  name: "new",
  summary: "start a new thread",
  needsIdle: true,
  async run(chat) {
    await chat.conversation.start();
    chat.notice("info", "This is a new thread. /resume has the earlier ones.");
  },
};
