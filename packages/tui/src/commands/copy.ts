import { plainText } from "@codex/ui-model/terminal";
import { UserError } from "@codex/protocol";
import { copyToClipboard } from "../terminal/programs.ts";
import type { SlashCommand } from "./command.ts";

export const copyCommand: SlashCommand<"terminal" | "transcript" | "flash"> = {
  name: "copy",
  summary: "copy the last answer as Markdown",
  async run(chat) {
    const texts = chat.transcript.items.flatMap(({ item }) =>
      item.type === "agentMessage" || item.type === "plan" ? [item.text] : [],
    );
    const last = texts.findLast((text) => text.trim() !== "");
    if (last === undefined) throw new UserError("There is no answer to copy yet.");
    const isCertain = await copyToClipboard(plainText(last), chat.terminal);
    chat.flash(isCertain ? "copied" : "sent to the terminal's clipboard");
  },
};
