import type { SlashCommand } from "./command.ts";

export const forkCommand: SlashCommand<"conversation" | "notice"> = {
  name: "fork",
  summary: "go on in a copy of this thread",
  needsIdle: true,
  needsStored: true,
  async run(chat) {
    const { id } = await chat.conversation.current();
    await chat.conversation.branch();
    chat.notice("info", `This is a copy. The original is at: codex resume ${id}`);
  },
};
