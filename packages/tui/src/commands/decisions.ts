import { decisionText, visibleText } from "@codex/ui-model";
import { Pager } from "../dialogs/pager.ts";
import type { Cell } from "../transcript/cell.ts";
import type { SlashCommand } from "./command.ts";

export const decisionsCommand: SlashCommand<"client" | "conversation" | "dialogs" | "notice"> = {
  name: "decisions",
  summary: "show why each call ran, asked or was refused",
  async run(chat) {
    const { id: threadId } = await chat.conversation.current();
    const { data } = await chat.client.request("thread/decisions/list", { threadId });
    if (data.length === 0) return chat.notice("info", "No tool has been called yet.");
    const cells = data.map((each): Cell => ({ theme }) => [
      ...visibleText(`${each.tool} ${each.subject}`).split("\n"),
      ...visibleText(decisionText(each))
        .split("\n")
        .map((line) => theme.dim(`  ${line}`)),
    ]);
    await chat.dialogs.show(new Pager("Decisions", cells, "end"));
  },
};
