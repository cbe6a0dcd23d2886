import type { SlashCommand } from "./command.ts";

export const psCommand: SlashCommand<"client" | "conversation" | "notice" | "showFacts"> = {
  name: "ps",
  summary: "list the commands that are still running",
  async run(chat) {
    const { id: threadId } = await chat.conversation.current();
    const { data } = await chat.client.request("thread/backgroundTerminals/list", { threadId, limit: 100 });
    if (data.length === 0) return chat.notice("info", "No command is running.");
    chat.showFacts(
      "Running commands",
      data.map(({ processId, command }) => [processId, command]),
    );
  },
};
