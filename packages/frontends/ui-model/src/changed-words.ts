import { diffWordsWithSpace } from "diff";
import { type DiffLine, paired } from "./diff-lines.ts";

/** Offsets in a line's text. */
export type TextRange = [start: number, end: number];

const MAX_COMPARED_LENGTH = 1000;
const MAX_EDITS = 40;
/** Lines that share less than this are rewritten, and marks would cover nearly all of them. */
const MIN_SHARED = 0.4;

function compare(before: string, after: string): [TextRange[], TextRange[]] | null {
  if (before.length + after.length > MAX_COMPARED_LENGTH) return null;
  const parts = diffWordsWithSpace(before, after, { maxEditLength: MAX_EDITS });
  const kept = (parts ?? []).filter(({ added, removed }) => !added && !removed).map(({ value }) => value);
  const shorter = Math.min(before.trim().length, after.trim().length);
  if (!parts || kept.join("").trim().length <= MIN_SHARED * shorter) return null;
  const rangesIn = (text: string, own: "added" | "removed", other: "added" | "removed"): TextRange[] => {
    const ranges: TextRange[] = [];
    let offset = 0;
    for (const part of parts.filter((each) => !each[other])) {
      const [last, end] = [ranges.at(-1), offset + part.value.length];
      // Changed words with only a space between them read as one change.
      if (part[own] && last && text.slice(last[1], offset).trim() === "") last[1] = end;
      else if (part[own]) ranges.push([offset, end]);
      offset = end;
    }
    // The spaces around changed words are left unmarked, unless they are the change.
    return ranges.map(([start, end]) => {
      const words = text.slice(start, end).trim();
      const first = text.indexOf(words, start);
      return words === "" ? [start, end] : [first, first + words.length];
    });
  };
  return [rangesIn(before, "removed", "added"), rangesIn(after, "added", "removed")];
}

/** The words that differ between each removed line and the added line that replaces it. */
export function changedWords(lines: DiffLine[]): Map<DiffLine, TextRange[]> {
  const marks = new Map<DiffLine, TextRange[]>();
  for (const [before, after] of paired(lines)) {
    if (before?.kind !== "remove" || !after) continue;
    const ranges = compare(before.text, after.text);
    if (ranges) marks.set(before, ranges[0]).set(after, ranges[1]);
  }
  return marks;
}
