import type { FileUpdateChange } from "@codex/protocol";
import { Pager } from "../dialogs/pager.ts";
import type { Cell } from "../transcript/cell.ts";
import { changeLines } from "../transcript/cells/file-change.ts";
import type { SlashCommand } from "./command.ts";

function cellOf(change: FileUpdateChange): Cell {
  return (renderContext) => changeLines(change, renderContext, true);
}

export const diffCommand: SlashCommand<"client" | "dialogs" | "renderContext" | "notice"> = {
  name: "diff",
  summary: "show the uncommitted changes, new files too",
  async run(chat) {
    const { cwd } = chat.renderContext;
    let page = await chat.client.request("workspace/diff", { cwd });
    const { changes, fileCount } = page;
    if (fileCount === 0) return chat.notice("info", "Nothing has changed since the last commit.");
    const next = async (): Promise<Cell[]> => {
      if (page.nextCursor === null) return [];
      page = await chat.client.request("workspace/diff", { cwd, cursor: page.nextCursor });
      return page.changes.map(cellOf);
    };
    const title = `Uncommitted changes in ${fileCount.toLocaleString("en")} ${fileCount === 1 ? "file" : "files"}`;
    await chat.dialogs.show(new Pager(title, changes.map(cellOf), "start", { total: fileCount, next }));
  },
};
