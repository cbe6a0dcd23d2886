import { askToQuit } from "../leaving.ts";
import type { SlashCommand } from "./command.ts";

export const quitCommand: SlashCommand<"client" | "conversation" | "dialogs" | "options" | "quit"> = {
  name: "quit",
  aliases: ["exit"],
  summary: "leave",
  run: askToQuit,
};
