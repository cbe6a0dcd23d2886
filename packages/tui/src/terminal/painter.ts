// Ink lays out the live area, and this puts it on the terminal. Ink's own writer will not do: it breaks the long lines
// of finished cells, which spoils copying, and it wipes the scrollback when the window becomes shorter than its output.
import stringWidth from "string-width";

const CSI = "\u001b[";
/** Overline, which nothing else uses, marks the cell where the real cursor goes. It survives Ink's layout. */
export const CARET = { open: `${CSI}53m`, close: `${CSI}55m` };

export interface TerminalOutput {
  readonly columns: number;
  readonly rows: number;
  write(data: string): void;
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
  #finished: string[] = [];
  #fullScreen = false;

  constructor(output: TerminalOutput) {
    this.#output = output;
  }

  /** The lines go above the live area with the next frame. The terminal wraps those that are too long. */
  print(lines: string[]): void {
    for (const line of lines) this.#finished.push(line);
  }

  paint(text: string): void {
    const frame = toFrame(text, this.#output);
    const redraws = this.#shown?.columns !== frame.columns || (this.#finished.length > 0 && !this.#fullScreen);
    const start = redraws ? this.#erase() + this.#takeFinished() : `\r${move(-(this.#shown?.row ?? 0))}`;
    const before = this.#shown?.lines ?? [];
    const body = frame.lines.map((line, row) => (line === before[row] ? "" : `${CSI}2K${line}`)).join("\r\n");
    const isShorter = frame.lines.length < before.length;
    const below = isShorter ? `\r\n${CSI}J` : "";
    const lastRow = frame.lines.length - (isShorter ? 0 : 1);
    const cursor = `${move(frame.row - lastRow)}${CSI}${frame.column + 1}G${frame.showsCursor ? `${CSI}?25h` : ""}`;
    const unchanged = !redraws && JSON.stringify(frame) === JSON.stringify(this.#shown);
    this.#shown = frame;
    // Synchronized output, so that no half-drawn frame is seen.
    if (!unchanged) this.#output.write(`${CSI}?2026h${CSI}?25l${start}${body}${below}${cursor}${CSI}?2026l`);
  }

  /** Takes the live area away and leaves the cursor where it began, for the shell or an editor. */
  withdraw(): void {
    this.setFullScreen(false);
    this.#output.write(this.#erase() + this.#takeFinished());
  }

  /** The alternate screen. Finished lines wait until it is left. */
  setFullScreen(fullScreen: boolean): void {
    if (fullScreen === this.#fullScreen) return;
    this.#output.write(this.#erase() + (fullScreen ? `${CSI}?1049h${CSI}H` : `${CSI}?1049l`));
    this.#fullScreen = fullScreen;
  }

  /** Scrolls what is on the screen out of sight. The scrollback keeps it. */
  clearScreen(): void {
    this.withdraw();
    this.#output.write(`${"\n".repeat(this.#output.rows - 1)}${CSI}H`);
  }

  #takeFinished(): string {
    if (this.#fullScreen) return "";
    return this.#finished
      .splice(0)
      .map((line) => `${line}${CSI}0m\r\n`)
      .join("");
  }

  #erase(): string {
    const shown = this.#shown;
    this.#shown = null;
    if (!shown) return "";
    if (this.#fullScreen) return `${CSI}H${CSI}2J`;
    // A terminal that has become narrower has wrapped the lines anew.
    const { columns } = this.#output;
    const rowsOf = (line: string): number =>
      columns < shown.columns ? Math.max(1, Math.ceil(stringWidth(line) / columns)) : 1;
    const above = shown.lines
      .slice(0, shown.row)
      .reduce((sum, line) => sum + rowsOf(line), Math.floor(shown.column / columns));
    // Erasing downwards from the top left corner makes some terminals save the screen, so that starts one cell in.
    return `\r${move(-above)}${CSI}2K${CSI}C${CSI}J\r`;
  }
}
