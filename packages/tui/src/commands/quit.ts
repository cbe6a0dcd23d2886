import type { SlashCommand } from "./command.ts";

export const quitCommand: SlashCommand<"quit"> = {
  name: "quit",
  aliases: ["exit"],
  summary: "leave",
  run: (chat) => chat.quit(),
};
