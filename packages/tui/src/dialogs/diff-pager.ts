import type { FileUpdateChange } from "@codex/protocol";
import { count } from "@codex/ui-model";
import stringWidth from "string-width";
import type { ChatWith } from "../chat-context.ts";
import type { Action } from "../keymap.ts";
import type { Key } from "../terminal/keys.ts";
import { oneLine, padEnd, shortPath } from "../text/layout.ts";
import type { Cell } from "../transcript/cell.ts";
import { changeCounts, changeLines } from "../transcript/cells/file-change.ts";
import { Pager } from "./pager.ts";
import { searchList } from "./select.ts";

export interface DiffPage {
  changes: FileUpdateChange[];
  fileCount: number;
  nextCursor: string | null;
}

const LISTED_FILES = 12;
const KIND_NOTES = { add: "new", delete: "deleted", update: "" };

function nameOf({ path, kind }: FileUpdateChange, cwd: string): string {
  return shortPath((kind.type === "update" && kind.move_path) || path, cwd);
}

function fileListCell({ changes, fileCount }: DiffPage): Cell {
  return (renderContext) => {
    const { theme, width, cwd } = renderContext;
    const listed = changes.slice(0, LISTED_FILES);
    const names = listed.map((change) => oneLine(nameOf(change, cwd), Math.max(10, width - 22)));
    const nameWidth = Math.max(...names.map((name) => stringWidth(name)));
    const rows = listed.map((change, index) => {
      const note = change.kind.type === "update" && change.kind.move_path ? "renamed" : KIND_NOTES[change.kind.type];
      return `  ${padEnd(names[index] ?? "", nameWidth)}  ${changeCounts(change, renderContext)} ${theme.dim(note)}`;
    });
    const more = changes.length > listed.length ? [theme.dim("  … l lists them all")] : [];
    return [theme.bold(count(fileCount, "file")), ...rows, ...more];
  };
}

/** Pages changes under a list of their files. The list is cell 0, and each file has a cell after it. */
export class DiffPager extends Pager {
  readonly #chat: ChatWith<"dialogs" | "renderContext">;
  readonly #changes: FileUpdateChange[];

  constructor(
    chat: ChatWith<"dialogs" | "renderContext">,
    title: string,
    first: DiffPage,
    load: (cursor: string) => Promise<DiffPage>,
  ) {
    const cellOf =
      (change: FileUpdateChange): Cell =>
      (renderContext) =>
        changeLines(change, renderContext, true);
    const changes = [...first.changes];
    let cursor = first.nextCursor;
    const next = async (): Promise<Cell[]> => {
      if (cursor === null) return [];
      const page = await load(cursor);
      cursor = page.nextCursor;
      changes.push(...page.changes);
      return page.changes.map(cellOf);
    };
    super(title, [fileListCell(first), ...changes.map(cellOf)], "start", { total: first.fileCount + 1, next });
    this.#chat = chat;
    this.#changes = changes;
  }

  override press(key: Key, action: Action | undefined): void {
    if (this.query) super.press(key, action);
    else if (key.name === "tab" || key.name === "]") this.stepCell(1);
    else if (key.name === "shift+tab" || key.name === "[") this.stepCell(-1);
    else if (key.name === "l") void this.#pickFile();
    else super.press(key, action);
  }

  protected override get keys(): string {
    return "q closes · / finds · l lists files · tab next file · ↑ ↓ space b g G move";
  }

  protected override sectionOf(cell: number): string | null {
    const change = this.#changes[cell - 1];
    return change ? nameOf(change, this.#chat.renderContext.cwd) : null;
  }

  async #pickFile(): Promise<void> {
    await this.loadAll();
    if (this.isFinished) return;
    const { dialogs, renderContext } = this.#chat;
    const choices = this.#changes.map((change, index) => ({
      label: nameOf(change, renderContext.cwd),
      value: index + 1,
    }));
    const cell = await dialogs.show(searchList("Go to a file", choices), { onTop: true });
    if (cell !== null) this.showCell(cell);
  }
}
