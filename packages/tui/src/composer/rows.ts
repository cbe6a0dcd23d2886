// How an editor's text lies in rows.
import stringWidth from "string-width";
import { graphemes } from "../text/styled.ts";
import { lineEnd, lineStart } from "./motions.ts";

export interface Row {
  start: number;
  end: number;
}

/** Rows this many lines from the cursor are never on screen. */
const NEARBY_LINES = 20;
/** The prompt sign before an editor's rows, and a cell after them for the cursor. */
export const EDITOR_MARGIN = 3;
export const TAB = "    ";

function cellsOf(text: string): number {
  return /^[ -~]*$/.test(text) ? text.length : stringWidth(text.replaceAll("\t", TAB));
}

function lineRows(line: string, offset: number, width: number): Row[] {
  const rows: Row[] = [];
  let [start, at, afterSpace, used] = [0, 0, 0, 0];
  for (const grapheme of graphemes(line)) {
    const cells = cellsOf(grapheme);
    while (used + cells > width && at > start) {
      const end = afterSpace > start ? afterSpace : at;
      rows.push({ start: offset + start, end: offset + end });
      start = end;
      used = cellsOf(line.slice(end, at));
    }
    used += cells;
    at += grapheme.length;
    if (grapheme === " ") afterSpace = at;
  }
  return [...rows, { start: offset + start, end: offset + at }];
}

/** The rows around the cursor, and the index of the one that holds it. */
export function rowsAround(text: string, cursor: number, width: number): { rows: Row[]; index: number } {
  let [from, to] = [lineStart(text, cursor), lineEnd(text, cursor)];
  for (let step = 0; step < NEARBY_LINES; step++) {
    from = lineStart(text, Math.max(0, from - 1));
    to = lineEnd(text, Math.min(text.length, to + 1));
  }
  const rows: Row[] = [];
  for (const line of text.slice(from, to).split("\n")) {
    rows.push(...lineRows(line, from, width));
    from += line.length + 1;
  }
  return { rows, index: rows.findLastIndex((row) => row.start <= cursor) };
}

/** The place in the row above or below that is nearest to the cursor's column. Null if there is no such row. */
export function verticalTarget(text: string, cursor: number, width: number, step: 1 | -1): number | null {
  const { rows, index } = rowsAround(text, cursor, width);
  const [row, target] = [rows[index], rows[index + step]];
  if (!row || !target) return null;
  let cellsLeft = cellsOf(text.slice(row.start, cursor));
  let at = target.start;
  const characters = graphemes(text.slice(target.start, target.end));
  // The end of a wrapped row is the start of the next.
  const isWrapped = target.end !== lineEnd(text, target.start);
  for (const grapheme of isWrapped ? characters.slice(0, -1) : characters) {
    cellsLeft -= cellsOf(grapheme);
    if (cellsLeft < 0) break;
    at += grapheme.length;
  }
  return at;
}
