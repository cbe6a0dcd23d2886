import { welcomeLines } from "../transcript/cells/welcome.ts";
import type { SlashCommand } from "./command.ts";

export const clearCommand: SlashCommand<"terminal" | "conversation" | "print"> = {
  name: "clear",
  summary: "clear the screen and start a new thread",
  async run(chat) {
    await chat.conversation.start(chat.conversation.launch.cwd, "clear");
    chat.terminal.painter.clearScreen();
    chat.print(welcomeLines);
  },
};
