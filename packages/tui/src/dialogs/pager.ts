import { errorMessage } from "@codex/protocol";
import { visibleText } from "@codex/ui-model";
import type { Action } from "../keymap.ts";
import type { Key } from "../terminal/keys.ts";
import { toRows } from "../text/layout.ts";
import type { RenderContext } from "../text/theme.ts";
import type { Cell } from "../transcript/cell.ts";
import { Dialog } from "./dialog.ts";

/** A row of a cell. Cells are drawn only when they come into view, so a long thread opens at once. */
interface Position {
  cell: number;
  row: number;
}

/** Cells that are fetched as the reader nears them. */
interface LaterCells {
  /** With those that are there from the start. */
  total: number;
  /** Gives none at the end. */
  next(): Promise<Cell[]>;
}

const CELLS_AHEAD = 50;

/** Shows cells whole, on the alternate screen. */
export class Pager extends Dialog<never> {
  readonly title: string;
  readonly #cells: Cell[];
  readonly #drawn = new Map<number, string[]>();
  #renderContext: RenderContext | null = null;
  #height = 1;
  #top: Position;
  #later: LaterCells | null;
  #isFetching = false;

  constructor(title: string, cells: Cell[], from: "start" | "end", later?: LaterCells) {
    super();
    this.title = title;
    this.#cells = [...cells];
    this.#later = later && later.total > cells.length ? later : null;
    this.#top = { cell: from === "end" ? cells.length : 0, row: 0 };
  }

  /** The rows in view, and where in the whole they are. */
  page(renderContext: RenderContext, height: number): { rows: string[]; position: string } {
    if (renderContext.width !== this.#renderContext?.width) this.#drawn.clear();
    this.#renderContext = renderContext;
    this.#height = height;
    const lastTop = this.#moved({ cell: this.#cells.length, row: 0 }, -height);
    this.#top = this.#moved(this.#top, 0);
    const isAtEnd = this.#top.cell > lastTop.cell || (this.#top.cell === lastTop.cell && this.#top.row >= lastTop.row);
    if (isAtEnd) this.#top = lastTop;
    let rows = this.#rows(this.#top.cell).slice(this.#top.row, this.#top.row + height);
    for (let cell = this.#top.cell + 1; rows.length < height && cell < this.#cells.length; cell++)
      rows = rows.concat(this.#rows(cell).slice(0, height));
    if (this.#later && this.#top.cell + CELLS_AHEAD >= lastTop.cell) void this.#fetch(this.#later);
    const total = this.#later?.total ?? this.#cells.length;
    const share = (this.#top.cell + this.#top.row / (this.#rows(this.#top.cell).length || 1)) / total;
    return { rows: rows.slice(0, height), position: isAtEnd && !this.#later ? "end" : `${Math.floor(share * 100)}%` };
  }

  press({ name }: Key, action: Action | undefined): void {
    const page = this.#height - 1;
    const steps: Record<string, number> = {
      up: -1,
      k: -1,
      down: 1,
      j: 1,
      enter: 1,
      pageup: -page,
      b: -page,
      pagedown: page,
      " ": page,
      f: page,
    };
    if (name === "q" || name === "escape" || action === "open_transcript") this.finish(null);
    else if (name === "g" || name === "home") this.#top = { cell: 0, row: 0 };
    else if (name === "G" || name === "end") this.#top = { cell: this.#cells.length, row: 0 };
    else if (this.#renderContext) this.#top = this.#moved(this.#top, steps[name] ?? 0);
  }

  async #fetch(later: LaterCells): Promise<void> {
    if (this.#isFetching) return;
    this.#isFetching = true;
    try {
      const cells = await later.next();
      this.#cells.push(...cells);
      if (cells.length === 0) this.#later = null;
    } catch (error) {
      this.#cells.push(({ theme }) => [theme.bad(`The rest could not be loaded: ${visibleText(errorMessage(error))}`)]);
      this.#later = null;
    }
    this.#isFetching = false;
    this.changed();
  }

  #moved(from: Position, rows: number): Position {
    let { cell } = from;
    let row = from.row + rows;
    while (row < 0 && cell > 0) row += this.#rows(--cell).length;
    while (cell < this.#cells.length && row >= this.#rows(cell).length) row -= this.#rows(cell++).length;
    return { cell, row: Math.max(row, 0) };
  }

  #rows(index: number): string[] {
    const [cell, renderContext] = [this.#cells[index], this.#renderContext];
    if (!cell || !renderContext) return [];
    const rows =
      this.#drawn.get(index) ?? toRows([...(index > 0 ? [""] : []), ...cell(renderContext, true)], renderContext.width);
    this.#drawn.set(index, rows);
    return rows;
  }
}
