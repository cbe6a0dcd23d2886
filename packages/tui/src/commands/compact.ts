import type { SlashCommand } from "./command.ts";

export const compactCommand: SlashCommand = {
  name: "compact",
  summary: "summarise the conversation to free context",
  needsIdle: true,
  async run({ client, conversation }) {
    await client.request("thread/compact/start", { threadId: (await conversation.current()).id });
  },
};
