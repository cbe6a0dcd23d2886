import { Pager } from "../dialogs/pager.ts";
import type { Cell } from "../transcript/cell.ts";
import { changeLines } from "../transcript/cells/file-change.ts";
import type { SlashCommand } from "./command.ts";

export const diffCommand: SlashCommand = {
  name: "diff",
  summary: "show the uncommitted changes, new files too",
  async run(chat) {
    const { changes } = await chat.client.request("workspace/diff", { cwd: chat.look.cwd });
    if (changes.length === 0) return chat.notice("info", "Nothing has changed since the last commit.");
    const cells = changes.map(
      (change): Cell =>
        (look) =>
          changeLines(change, look, true),
    );
    await chat.dialogs.show(new Pager("Uncommitted changes", cells, "start"));
  },
};
