// What terminals do to the screen when the window narrows.
import { terminalRows } from "./printed.ts";

/**
 * Most terminals wrap long lines and keep the cursor at its text. xterm cuts the lines off. xterm.js, as in VS Code, wraps all
 * but the cursor's line, and moves the cursor down for every new row, also for those below it.
 */
export type Reflow = "wraps" | "cuts" | "wrapsAndMovesCursor";

/** `identity` is the terminal's answer about its secondary device attributes. */
export function reflowOf(identity: string | null): Reflow {
  if (identity === "0;276;0") return "wrapsAndMovesCursor";
  return process.env.XTERM_VERSION && !process.env.TMUX ? "cuts" : "wraps";
}

/** How far the cursor now is from the first of `lines`. It was put at `row` and `column` of them. */
export function rowsAboveCursor(
  { lines, row, column }: { lines: string[]; row: number; column: number },
  { columns, reflow }: { columns: number; reflow: Reflow },
): number {
  const added = (some: string[]): number => some.reduce((sum, line) => sum + terminalRows(line, columns).length - 1, 0);
  if (reflow === "cuts") return row;
  const others = reflow === "wraps" ? Math.floor(column / columns) : added(lines.slice(row + 1));
  return row + added(lines.slice(0, row)) + others;
}
