// Ink lays out the live area, and this puts it on the terminal. Ink's own writer will not do: it breaks the long lines
// of finished cells, which spoils copying, and it wipes the scrollback when the window becomes shorter than its output.
import { setTimeout as sleep } from "node:timers/promises";
import stringWidth from "string-width";
import { type Block, PrintedBlocks, terminalRows } from "./printed.ts";
import { type Reflow, rowsAboveCursor } from "./reflow.ts";

const CSI = "\u001b[";
/** Overline, which nothing else uses, marks the cell where the real cursor goes. It survives Ink's layout. */
export const CARET = { open: `${CSI}53m`, close: `${CSI}55m` };

/** A window that is being dragged changes its size many times. */
const SETTLE_MS = 40;
// oxlint-disable-next-line no-control-regex -- a style begins with Escape
const TINTED_PADDING = /(?<! ) +((?:\u001b\[[\d;]*m)*\u001b\[49m(?:\u001b\[[\d;]*m)*)$/;

export interface TerminalOutput {
  readonly columns: number;
  readonly rows: number;
  readonly reflow: Reflow;
  write(data: string): void;
  /** Counting from 0. Null if the terminal does not say. */
  cursorRow(): Promise<number | null>;
  /** Asks for a new frame. */
  redraw(): void;
}

interface Frame {
  lines: string[];
  /** Where the cursor rests. */
  row: number;
  column: number;
  showsCursor: boolean;
  columns: number;
}

function move(rows: number): string {
  if (rows === 0) return "";
  return `${CSI}${Math.abs(rows)}${rows < 0 ? "A" : "B"}`;
}

/** A tint reaches the edge by erasing, since spaces would be copied with the text and wrap in a narrower window. */
function withoutPadding(line: string, columns: number): string {
  const padding = TINTED_PADDING.exec(line);
  if (!padding) return line;
  const text = line.slice(0, padding.index);
  // After a full row the cursor is still on its last character. A tab skips cells, so the row is tinted before it.
  const isFull = stringWidth(terminalRows(text, columns).at(-1) ?? "") === columns;
  return `${text.replace("\t", `${CSI}K\t`)}${isFull ? "" : `${CSI}K`}${padding[1]}`;
}

function toFrame(text: string, { columns, rows }: TerminalOutput): Frame {
  const marked = text.split("\n").slice(-Math.max(1, rows - 1));
  const caretRow = marked.findIndex((line) => line.includes(CARET.open));
  const beforeCaret = marked[caretRow]?.split(CARET.open)[0] ?? "";
  const lines = marked.map((line) => line.replaceAll(CARET.open, "").replaceAll(CARET.close, ""));
  return { lines, row: Math.max(caretRow, 0), column: stringWidth(beforeCaret), showsCursor: caretRow >= 0, columns };
}

/** Keeps a live area below the lines that it has printed for good. */
export class Painter {
  readonly #output: TerminalOutput;
  #shown: Frame | null = null;
  #finished: Block[] = [];
  readonly #printed = new PrintedBlocks();
  #fullScreen = false;
  /** False where printed text must stay as it is: a screen reader would read it again. */
  redrawsPrinted = true;
  /** The window's size when the main screen was last painted. */
  #size: string | null = null;
  /** Drawing printed text again needs the cursor's row. Nothing is painted until that is known. */
  #redraw: "none" | "due" | "asking" | { cursorRow: number | null } = "none";
  /** Counts what makes an answer about the cursor out of date. */
  #moves = 0;

  constructor(output: TerminalOutput) {
    this.#output = output;
  }

  /** The lines go above the live area with the next frame. The terminal wraps those that are too long. */
  print(block: Block): void {
    this.#finished.push(block);
  }

  /** Has the printed text that is still on screen drawn again, with the next frame. */
  invalidate(): void {
    this.#moves++;
    if (this.redrawsPrinted && this.#size !== null && this.#redraw !== "asking") this.#redraw = "due";
  }

  paint(text: string): void {
    if (!this.#fullScreen && !this.#isReady()) return;
    const frame = toFrame(text, this.#output);
    const hasNews = this.#finished.length > 0 || this.#redraw !== "none";
    const redraws = this.#shown?.columns !== frame.columns || (hasNews && !this.#fullScreen);
    const start = redraws ? this.#eraseAndRedraw() + this.#takeFinished() : `\r${move(-(this.#shown?.row ?? 0))}`;
    const before = this.#shown?.lines ?? [];
    const body = frame.lines
      .map((line, row) => (line === before[row] ? "" : `${CSI}2K${withoutPadding(line, frame.columns)}`))
      .join("\r\n");
    const isShorter = frame.lines.length < before.length;
    const below = isShorter ? `\r\n${CSI}J` : "";
    const lastRow = frame.lines.length - (isShorter ? 0 : 1);
    const cursor = `${move(frame.row - lastRow)}${CSI}${frame.column + 1}G${frame.showsCursor ? `${CSI}?25h` : ""}`;
    const unchanged = !redraws && JSON.stringify(frame) === JSON.stringify(this.#shown);
    this.#shown = frame;
    // Synchronized output, so that no half-drawn frame is seen. No wrapping, in case the window has just narrowed.
    if (!unchanged)
      this.#output.write(`${CSI}?2026h${CSI}?25l${start}${CSI}?7l${body}${CSI}?7h${below}${cursor}${CSI}?2026l`);
  }

  /** Takes the live area away and leaves the cursor where it began, for the shell or an editor. */
  withdraw(): void {
    this.setFullScreen(false);
    this.#output.write(this.#erase() + this.#takeFinished());
    this.#printed.forget();
    this.#size = null;
    this.#redraw = "none";
  }

  /** The alternate screen. Finished lines wait until it is left. */
  setFullScreen(fullScreen: boolean): void {
    if (fullScreen === this.#fullScreen) return;
    this.#output.write(this.#erase() + (fullScreen ? `${CSI}?1049h${CSI}H` : `${CSI}?1049l`));
    this.#fullScreen = fullScreen;
    if (this.#redraw !== "none") this.invalidate();
  }

  /** Scrolls what is on the screen out of sight. The scrollback keeps it. */
  clearScreen(): void {
    this.withdraw();
    this.#output.write(`${"\n".repeat(this.#output.rows - 1)}${CSI}H`);
  }

  #sizeNow(): string {
    return `${this.#output.columns}x${this.#output.rows}`;
  }

  #isReady(): boolean {
    if (this.#size !== this.#sizeNow()) this.invalidate();
    this.#size = this.#sizeNow();
    if (this.#redraw === "due") void this.#findCursor();
    return this.#redraw !== "asking";
  }

  async #findCursor(): Promise<void> {
    this.#redraw = "asking";
    const moves = this.#moves;
    const isCurrent = (): boolean => this.#redraw === "asking" && this.#moves === moves && !this.#fullScreen;
    await sleep(SETTLE_MS, undefined, { ref: false });
    const cursorRow = isCurrent() ? await this.#output.cursorRow() : null;
    if (this.#redraw !== "asking") return;
    this.#redraw = isCurrent() ? { cursorRow } : "due";
    this.#output.redraw();
  }

  #text(lines: string[]): string {
    return lines.map((line) => `${withoutPadding(line, this.#output.columns)}${CSI}0m\r\n`).join("");
  }

  #takeFinished(): string {
    return this.#fullScreen ? "" : this.#text(this.#finished.splice(0).flatMap((block) => this.#printed.add(block)));
  }

  #rowsAboveCursor(): number {
    return this.#shown ? rowsAboveCursor(this.#shown, this.#output) : 0;
  }

  /** What has scrolled out of sight stays as the terminal has it, and so does all that other programs printed. */
  #eraseAndRedraw(): string {
    if (this.#fullScreen || typeof this.#redraw === "string") return this.#erase();
    const room = (this.#redraw.cursorRow ?? 0) - this.#rowsAboveCursor();
    this.#redraw = "none";
    const { rows, lines } = this.#printed.redraw(
      room,
      this.#output.reflow === "cuts" ? Infinity : this.#output.columns,
    );
    return this.#erase(rows) + this.#text(lines);
  }

  #erase(printedRows = 0): string {
    if (!this.#shown && printedRows === 0) return "";
    const above = this.#rowsAboveCursor() + printedRows;
    this.#shown = null;
    if (this.#fullScreen) return `${CSI}H${CSI}2J`;
    // Erasing downwards from the top left corner makes some terminals save the screen, so that starts one cell in.
    return `\r${move(-above)}${CSI}2K${CSI}C${CSI}J\r`;
  }
}
