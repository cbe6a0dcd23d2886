import type { SlashCommand } from "./command.ts";

export const vimCommand: SlashCommand<"composer" | "saveConfig"> = {
  name: "vim",
  summary: "turn Vim keys on or off",
  async run(chat) {
    const on = chat.composer.vim === null;
    chat.composer.setVim(on);
    await chat.saveConfig({ "tui.vim_mode_default": on });
  },
};
