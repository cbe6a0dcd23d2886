import { errorMessage } from "@codex/protocol";
import { visibleText } from "@codex/ui-model";
import { Editor } from "../composer/editor.ts";
import type { Action } from "../keymap.ts";
import type { Key } from "../terminal/keys.ts";
import { oneLine, toRows } from "../text/layout.ts";
import { markRanges, unstyled } from "../text/styled.ts";
import type { RenderContext } from "../text/theme.ts";
import type { Cell } from "../transcript/cell.ts";
import { Dialog } from "./dialog.ts";
import { matchesIn, startsMatch } from "./pager-search.ts";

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
const ROWS_ABOVE_MATCH = 3;

/** Shows cells whole, on the alternate screen. */
export class Pager extends Dialog<never> {
  readonly title: string;
  readonly #cells: Cell[];
  readonly #drawn = new Map<number, string[]>();
  #renderContext: RenderContext | null = null;
  #height = 1;
  #top: Position;
  #later: LaterCells | null;
  #fetching: Promise<void> | null = null;
  /** Set while a search is being typed. */
  query: Editor | null = null;
  /** A search goes away from the end at which the pager opened. */
  readonly #direction: 1 | -1;
  #search: { text: string; match: Position | null; isFound: boolean } | null = null;
  /** The cell that was last jumped to. Near the end it may be below the top row. */
  #chosenCell: number | null = null;

  constructor(title: string, cells: Cell[], from: "start" | "end", later?: LaterCells) {
    super();
    this.title = title;
    this.#direction = from === "end" ? -1 : 1;
    this.#cells = [...cells];
    this.#later = later && later.total > cells.length ? later : null;
    this.#top = { cell: from === "end" ? cells.length : 0, row: 0 };
  }

  get hint(): string {
    if (!this.#search) return this.keys;
    const { text, isFound } = this.#search;
    return isFound ? `n next · N previous · q closes · "${text}"` : `Not found: "${text}" · / finds · q closes`;
  }

  /** The rows in view, and where in the whole they are. */
  page(renderContext: RenderContext, height: number): { rows: string[]; position: string; section: string | null } {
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
    if (this.#later && this.#top.cell + CELLS_AHEAD >= lastTop.cell) void this.#loadMore();
    const total = this.#later?.total ?? this.#cells.length;
    const share = (this.#top.cell + this.#top.row / (this.#rows(this.#top.cell).length || 1)) / total;
    const position = isAtEnd && !this.#later ? "end" : `${Math.floor(share * 100)}%`;
    const marked = rows.slice(0, height).map((row, index) => this.#marked(row, index, renderContext));
    return { rows: marked, position, section: this.sectionOf(this.#chosenCell ?? this.#top.cell) };
  }

  press(key: Key, action: Action | undefined): void {
    if (this.query) return this.#pressInQuery(this.query, key, action);
    const { name } = key;
    this.#chosenCell = null;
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
    else if (name === "/") this.query = new Editor();
    else if (name === "n" || name === "N") void this.#find(name === "n" ? this.#direction : -this.#direction);
    else if (name === "g" || name === "home") this.#top = { cell: 0, row: 0 };
    else if (name === "G" || name === "end") this.#top = { cell: this.#cells.length, row: 0 };
    else if (this.#renderContext) this.#top = this.#moved(this.#top, steps[name] ?? 0);
  }

  override paste(text: string): void {
    this.query?.insert(oneLine(text, 200));
  }

  protected get keys(): string {
    return "q closes · / finds · ↑ ↓ space b g G move";
  }

  /** A name for the part that a cell belongs to. */
  protected sectionOf(_cell: number): string | null {
    return null;
  }

  protected showCell(cell: number): void {
    this.#chosenCell = Math.min(Math.max(cell, 0), this.#cells.length - 1);
    this.#top = { cell: this.#chosenCell, row: 0 };
    this.changed();
  }

  protected stepCell(step: 1 | -1): void {
    this.showCell((this.#chosenCell ?? this.#top.cell) + step);
  }

  protected async loadAll(): Promise<void> {
    while (this.#later && !this.isFinished) await this.#loadMore();
  }

  #pressInQuery(query: Editor, key: Key, action: Action | undefined): void {
    if (key.name === "escape" || key.name === "enter") this.query = null;
    else if (key.text) this.paste(key.text);
    else query.perform(action);
    if (key.name !== "enter" || query.text === "") return;
    this.#search = { text: query.text, match: null, isFound: true };
    void this.#find(this.#direction);
  }

  /** Goes to the next match after the present one, or from the edge of the view, and on from the other end. */
  async #find(step: number): Promise<void> {
    const search = this.#search;
    if (this.#later) await this.loadAll();
    if (!search) return;
    const from =
      search.match ?? (step > 0 ? { ...this.#top, row: this.#top.row - 1 } : this.#moved(this.#top, this.#height));
    const cellCount = this.#cells.length + 1;
    search.match = null;
    for (let distance = 0; distance <= cellCount && !search.match; distance++) {
      const cell = (from.cell + step * distance + cellCount) % cellCount;
      const rows = this.#rows(cell);
      const isMatch = (text: string, row: number): boolean =>
        (distance > 0 || (row - from.row) * step > 0) && startsMatch(text, rows[row + 1] ?? "", search.text);
      const row = step > 0 ? rows.findIndex(isMatch) : rows.findLastIndex(isMatch);
      if (row >= 0) search.match = { cell, row };
    }
    search.isFound = search.match !== null;
    this.#chosenCell = search.match?.cell ?? null;
    if (search.match) this.#top = this.#moved(search.match, -ROWS_ABOVE_MATCH);
    this.changed();
  }

  #marked(row: string, index: number, { theme }: RenderContext): string {
    if (!this.#search) return row;
    const { text, match } = this.#search;
    const place = this.#moved(this.#top, index);
    const isCurrent = place.cell === match?.cell && place.row === match.row;
    return markRanges(row, matchesIn(row, text), (found) =>
      theme.inverse(isCurrent ? theme.warning(theme.bold(unstyled(found))) : found),
    );
  }

  #loadMore(): Promise<void> {
    if (this.#later) this.#fetching ??= this.#fetch(this.#later).finally(() => (this.#fetching = null));
    return this.#fetching ?? Promise.resolve();
  }

  async #fetch(later: LaterCells): Promise<void> {
    try {
      const cells = await later.next();
      this.#cells.push(...cells);
      if (cells.length === 0) this.#later = null;
    } catch (error) {
      this.#cells.push(({ theme }) => [theme.bad(`The rest could not be loaded: ${visibleText(errorMessage(error))}`)]);
      this.#later = null;
    }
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
      this.#drawn.get(index) ??
      toRows(
        [...cell(renderContext, true), ...(index < (this.#later?.total ?? this.#cells.length) - 1 ? [""] : [])],
        renderContext.width,
      );
    this.#drawn.set(index, rows);
    return rows;
  }
}
