// Measuring and fitting text, in terminal cells.
import { homedir } from "node:os";
import { isAbsolute, relative, sep } from "node:path";
import { plainText } from "@codex/ui-model/terminal";
import stringWidth from "string-width";
import { breakLine, graphemes } from "./styled.ts";
import type { Paint } from "./theme.ts";

function fits(line: string, width: number): boolean {
  return line.length * 2 <= width || stringWidth(line) <= width;
}

/** Breaks styled text between words. */
export function wrap(text: string, width: number): string[] {
  return text.split("\n").flatMap((line) => (fits(line, width) ? line : breakLine(line, Math.max(width, 4), "words")));
}

/** The rows that a terminal would make of styled lines. */
export function toRows(lines: string[], width: number): string[] {
  return lines.flatMap((raw) => {
    const line = raw.replaceAll("\t", "    ");
    return fits(line, width) ? line : breakLine(line, width, "cells");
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

/** Tints a line up to the right edge. With no tint it stays as it is. */
export function fill(line: string, width: number, tint: Paint | null): string {
  if (!tint) return line;
  const lastRow = toRows([line], width).at(-1) ?? "";
  return tint(line + " ".repeat(Math.max(0, width - stringWidth(lastRow))));
}

export function homePath(path: string): string {
  const home = homedir();
  return path === home || path.startsWith(home + sep) ? `~${path.slice(home.length)}` : path;
}

/** A path as the user would write it from `cwd`. */
export function shortPath(path: string, cwd: string): string {
  const inside = isAbsolute(path) ? relative(cwd, path) || "." : path;
  return oneLine(inside.startsWith("..") ? homePath(path) : inside, 1000);
}
