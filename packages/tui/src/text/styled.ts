// Cutting text that has styles in it. `wrap-ansi` will not do: it loses a colour with several parameters at each break.
import stringWidth from "string-width";
import { segmenter } from "./simple-text.ts";
import type { Paint } from "./theme.ts";

// oxlint-disable-next-line no-control-regex -- a style begins with Escape
const STYLE = /(\u001b\[[\d;]*m)/g;
/** By the first parameter of a style. Any other is a text colour. */
const CLOSERS: Record<number, number> = { 1: 22, 2: 22, 3: 23, 4: 24, 7: 27, 9: 29, 48: 49, 53: 55 };
const CLOSING = new Set([39, ...Object.values(CLOSERS)]);

/** Offsets in text without its styles. */
export type Range = readonly [start: number, end: number];

export function unstyled(text: string): string {
  return text.replaceAll(STYLE, "");
}

export function graphemes(text: string): string[] {
  return /^[\n -~]*$/.test(text) ? text.split("") : Array.from(segmenter.segment(text), ({ segment }) => segment);
}

const codeOf = (style: string): number => Number.parseInt(style.slice(2), 10);
const closerOf = (style: string): number => CLOSERS[codeOf(style)] ?? 39;

function applied(open: string[], style: string): string[] {
  const code = codeOf(style);
  return CLOSING.has(code) ? open.filter((each) => closerOf(each) !== code) : [...open, style];
}

/** The parts of a line in `ranges`, which are in order and do not overlap. Each opens and closes its own styles. */
export function sliceStyled(line: string, ranges: Range[]): string[] {
  const parts = line.split(STYLE);
  let open: string[] = [];
  // Texts are at the even indexes of `parts`, and `offset` is where the one at `index` begins.
  let [index, offset] = [0, 0];
  return ranges.map(([start, end]) => {
    let slice = "";
    for (;;) {
      const text = parts[index] ?? "";
      const piece = text.slice(Math.max(0, start - offset), Math.max(0, end - offset));
      if (piece !== "") slice += slice === "" ? open.join("") + piece : piece;
      const style = parts[index + 1];
      if (style === undefined || offset + text.length >= end) break;
      if (slice !== "") slice += style;
      open = applied(open, style);
      offset += text.length;
      index += 2;
    }
    const closers = new Set(open.toReversed().map((style) => `\u001b[${closerOf(style)}m`));
    return slice && slice + [...closers].join("");
  });
}

/** Paints `ranges` of a line over the styles that it has. */
export function markRanges(line: string, ranges: Range[], paint: Paint): string {
  if (ranges.length === 0) return line;
  const edges = [0, ...ranges.flat(), Infinity];
  const pieces = sliceStyled(
    line,
    edges.slice(1).map((end, index) => [edges[index] ?? 0, end]),
  );
  return pieces.map((piece, index) => (index % 2 === 1 ? paint(piece) : piece)).join("");
}

/** A run of spaces, and the cells that its row has used by its end. */
interface Gap {
  start: number;
  end: number;
  used: number;
}

/** Breaks a line into rows of at most `width` cells: between words where it can, or else as a terminal does. */
export function breakLine(line: string, width: number, between: "words" | "cells"): string[] {
  const text = unstyled(line);
  const indent = text.length - text.trimStart().length;
  const ranges: Range[] = [];
  let [start, at, used] = [0, 0, 0];
  let gap = null as Gap | null;
  for (const grapheme of graphemes(text)) {
    const cells = grapheme >= " " && grapheme <= "~" && grapheme.length === 1 ? 1 : stringWidth(grapheme);
    const isSpace = between === "words" && grapheme === " " && at >= indent;
    // Spaces may hang over the edge, since a break drops them.
    while (!isSpace && used + cells > width && at > start) {
      const cut: Gap = gap && gap.start > start ? gap : { start: at, end: at, used };
      ranges.push([start, cut.start]);
      [start, used, gap] = [cut.end, used - cut.used, null];
    }
    used += cells;
    if (isSpace) gap = { start: gap && gap.end === at ? gap.start : at, end: at + 1, used };
    at += grapheme.length;
  }
  ranges.push([start, gap?.end === at ? gap.start : at]);
  return sliceStyled(line, ranges);
}
