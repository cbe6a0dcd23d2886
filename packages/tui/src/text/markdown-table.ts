import type { Tokens } from "marked";
import stringWidth from "string-width";
import { hangWrapped, padEnd, wrap } from "./layout.ts";
import { inline } from "./markdown-inline.ts";
import type { RenderContext } from "./theme.ts";

const GAP = "  ";
const NARROWEST_COLUMN = 10;

/** Takes cells from the widest columns until the table fits. Null if it cannot. */
function columnWidths(rows: string[][], room: number): number[] | null {
  const natural = (rows[0] ?? []).map((_, column) =>
    rows.reduce((widest, row) => Math.max(widest, stringWidth(row[column] ?? "")), 1),
  );
  const gaps = GAP.length * (natural.length - 1);
  for (let cap = room; cap >= NARROWEST_COLUMN; cap--) {
    const widths = natural.map((width) => Math.min(width, cap));
    if (widths.reduce((sum, width) => sum + width, gaps) <= room) return widths;
  }
  return null;
}

function rowLines(cells: string[], widths: number[], align: Tokens.Table["align"]): string[] {
  const wrapped = widths.map((width, column) => wrap(cells[column] ?? "", width));
  const height = Math.max(...wrapped.map((lines) => lines.length));
  const cell = (line: number, column: number): string => {
    const [text, width] = [wrapped[column]?.[line] ?? "", widths[column] ?? 0];
    return align[column] === "right" ? padEnd("", width - stringWidth(text)) + text : padEnd(text, width);
  };
  return Array.from({ length: height }, (_, line) =>
    widths
      .map((_width, column) => cell(line, column))
      .join(GAP)
      .trimEnd(),
  );
}

/** In a narrow window, and for a screen reader, each row becomes a list of "heading: value". */
export function tableLines(table: Tokens.Table, renderContext: RenderContext): string[] {
  const { theme, width, plain } = renderContext;
  const header = table.header.map((cell) => theme.bold(inline(cell.tokens, renderContext)));
  const rows = table.rows.map((row) => row.map((cell) => inline(cell.tokens, renderContext)));
  const widths = plain ? null : columnWidths([header, ...rows], width);
  if (!widths) {
    const record = (row: string[]): string[] =>
      row.flatMap((cell, column) => hangWrapped(column === 0 ? "- " : "  ", `${header[column]}: ${cell}`, width));
    return rows.flatMap(record);
  }
  const rule = theme.border(widths.map((each) => "─".repeat(each)).join(GAP));
  return [...rowLines(header, widths, table.align), rule, ...rows.flatMap((row) => rowLines(row, widths, table.align))];
}
