import type { SlashCommand } from "./command.ts";

export const quitCommand: SlashCommand = {
  name: "quit",
  aliases: ["exit"],
  summary: "leave",
  run: (chat) => chat.quit(),
};
