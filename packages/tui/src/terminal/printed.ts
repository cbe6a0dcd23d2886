// What the chat has printed lately, so that the part of it that is still on screen can be wrapped anew.
import stringWidth from "string-width";
import { breakLine, sliceStyled, unstyled } from "../text/styled.ts";

/** Gives its lines for the window as it is now. */
export type Block = () => string[];

/** More than a screen holds. */
const KEPT_LINES = 400;
const TAB_STOP = 8;
/** What a new width leaves as it is: all but spaces, frames and bars. */
const CONTENT = /[^\s\u2500-\u259f]/g;

/** The rows that a terminal makes of a printed line. */
export function terminalRows(line: string, columns: number): string[] {
  const [first = "", ...rest] = unstyled(line).trimEnd().split("\t");
  let text = first;
  for (const piece of rest) text += " ".repeat(TAB_STOP - (stringWidth(text) % TAB_STOP)) + piece;
  return stringWidth(text) <= columns ? [text] : breakLine(text, columns, "cells");
}

function contentOf(lines: string[]): string {
  return unstyled(lines.join("")).match(CONTENT)?.join("") ?? "";
}

/** What follows the first `kept` of the `old` lines in the `fresh` ones. The old ones stay if the two do not agree. */
function remainder(old: string[], kept: number, fresh: string[]): string[] {
  const gone = contentOf(old.slice(0, kept));
  if (!contentOf(fresh).startsWith(gone)) return old.slice(kept);
  let [index, left] = [0, gone.length];
  for (; left > 0; index++) {
    const line = fresh[index] ?? "";
    const starts = Array.from(unstyled(line).matchAll(CONTENT), (match) => match.index);
    const cut = starts[left];
    if (cut !== undefined) {
      const margin = /^[\s\u2500-\u259f]*/.exec(unstyled(old[kept] ?? ""))?.[0].length ?? 0;
      const parts = [...sliceStyled(old[kept] ?? "", [[0, margin]]), ...sliceStyled(line, [[cut, Infinity]])];
      return [parts.join(""), ...fresh.slice(index + 1)];
    }
    left -= starts.length;
  }
  // Blank lines and rules that came after the last of the content have scrolled away too.
  const blanks = kept - 1 - old.slice(0, kept).findLastIndex((line) => contentOf([line]) !== "");
  for (let skipped = 0; skipped < blanks && contentOf(fresh.slice(index, index + 1)) === ""; skipped++) index++;
  return fresh.slice(index);
}

export class PrintedBlocks {
  #entries: { block: Block; lines: string[] }[] = [];
  #lineCount = 0;

  /** Returns the lines to print. */
  add(block: Block): string[] {
    const lines = block();
    if (lines.length > 0) this.#entries.push({ block, lines });
    this.#lineCount += lines.length;
    while (this.#lineCount - (this.#entries[0]?.lines.length ?? 0) > KEPT_LINES)
      this.#lineCount -= this.#entries.shift()?.lines.length ?? 0;
    return lines;
  }

  /** Call when something else may have written to the screen. */
  forget(): void {
    this.#entries = [];
    this.#lineCount = 0;
  }

  /** Draws anew the last lines that lie whole in `room` rows. Returns them, and how many rows they replace. */
  redraw(room: number, columns: number): { rows: number; lines: string[] } {
    let rows = 0;
    let lines: string[] = [];
    for (const entry of this.#entries.toReversed()) {
      let kept = entry.lines.length;
      for (; kept > 0; kept--) {
        const height = terminalRows(entry.lines[kept - 1] ?? "", columns).length;
        if (rows + height > room) break;
        rows += height;
      }
      if (kept === entry.lines.length) break;
      const fresh = remainder(entry.lines, kept, entry.block());
      this.#lineCount += kept + fresh.length - entry.lines.length;
      entry.lines = [...entry.lines.slice(0, kept), ...fresh];
      lines = [...fresh, ...lines];
      if (kept > 0) break;
    }
    return { rows, lines };
  }
}
