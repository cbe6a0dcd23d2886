import { compactThread } from "@codex/ui-model";
import type { SlashCommand } from "./command.ts";

export const compactCommand: SlashCommand<"client" | "conversation"> = {
  name: "compact",
  summary: "summarise the conversation to free context",
  argument: "[what to keep]",
  needsIdle: true,
  run: async ({ client, conversation }, focus) => compactThread(client, await conversation.current(), focus),
};
