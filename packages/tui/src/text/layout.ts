// Measuring and fitting text, in terminal cells.
import { homedir } from "node:os";
import { isAbsolute, relative } from "node:path";
import { plainText } from "@codex/ui-model/terminal";
import stringWidth from "string-width";
import wrapAnsi from "wrap-ansi";
import { segmenter } from "./simple-text.ts";

/** Wrapping is slow on a line longer than this. The terminal does it instead. */
const MAX_WRAPPED_LENGTH = 10_000;

export function graphemes(text: string): string[] {
  return /^[\n -~]*$/.test(text) ? text.split("") : Array.from(segmenter.segment(text), ({ segment }) => segment);
}

function fits(line: string, width: number): boolean {
  return line.length * 2 <= width || stringWidth(line) <= width;
}

/** Breaks styled text between words. */
export function wrap(text: string, width: number): string[] {
  return text.split("\n").flatMap((line) => {
    if (line.length > MAX_WRAPPED_LENGTH || fits(line, width)) return line;
    const rows = wrapAnsi(line, Math.max(width, 4), { hard: true, trim: false }).split("\n");
    return rows.map((row, index) => (index === 0 ? row : row.replace(/^ /, "")).trimEnd()).filter(Boolean);
  });
}

/** The rows that a terminal would make of styled lines. */
export function toRows(lines: string[], width: number): string[] {
  return lines.flatMap((raw) => {
    const line = raw.replaceAll("\t", "    ");
    return fits(line, width) ? line : wrapAnsi(line, width, { hard: true, wordWrap: false, trim: false }).split("\n");
  });
}

/** `first` goes before the first line, and as many spaces before the others. */
export function hang(first: string, lines: string[]): string[] {
  const indent = " ".repeat(stringWidth(first));
  return lines.map((line, index) => (index === 0 ? first + line : line && indent + line));
}

export function hangWrapped(first: string, text: string, width: number): string[] {
  return hang(first, wrap(text, width - stringWidth(first)));
}

/** Foreign text as one harmless line of at most `width` cells. */
export function oneLine(text: string, width: number): string {
  const line = plainText(text.slice(0, width * 16)).replaceAll(/[\t\n]+/g, " ");
  if (fits(line, width) && text.length <= width * 16) return line;
  let kept = "";
  let room = width - 1;
  for (const grapheme of graphemes(line)) {
    room -= stringWidth(grapheme);
    if (room < 0) break;
    kept += grapheme;
  }
  return `${kept}…`;
}

export function padEnd(text: string, width: number): string {
  return text + " ".repeat(Math.max(0, width - stringWidth(text)));
}

export function homePath(path: string): string {
  const home = homedir();
  return path === home || path.startsWith(`${home}/`) ? `~${path.slice(home.length)}` : path;
}

/** A path as the user would write it from `cwd`. */
export function shortPath(path: string, cwd: string): string {
  const inside = isAbsolute(path) ? relative(cwd, path) || "." : path;
  return oneLine(inside.startsWith("..") ? homePath(path) : inside, 1000);
}
