import { askAboutHeldFiles } from "../dialogs/held-files.ts";
import type { SlashCommand } from "./command.ts";

export const trustCommand: SlashCommand<
  "client" | "terminal" | "dialogs" | "renderContext" | "updateFooter" | "show" | "notice"
> = {
  name: "trust",
  summary: "agree to changed settings and scripts",
  async run(chat) {
    const agreed = await askAboutHeldFiles(chat, chat.renderContext.cwd, (select) => chat.dialogs.show(select));
    if (agreed === null) return chat.notice("info", "No file waits for your agreement in this folder.");
    if (agreed.length === 0) return;
    const needsNewThread = agreed.some(({ path }) => path.endsWith("/config.toml"));
    chat.notice("info", needsNewThread ? "Agreed. The config holds from the next thread: /new starts one." : "Agreed.");
    chat.updateFooter();
  },
};
