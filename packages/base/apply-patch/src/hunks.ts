import { tryOr } from "@codex/protocol";
import { LineSearch, lineNumbers, quoteLines } from "./line-search.ts";
import type { Hunk, HunkLine } from "./parse.ts";
import { PatchError } from "./patch-error.ts";
import { checkEncodable, encodeText, endingOf, splitLines, type TextFile } from "./text-file.ts";

type Ending = (line: string) => string;

/** Replaces the lines from `start` up to `end`. */
interface Splice {
  start: number;
  end: number;
  added: string[];
}

/** The file's bytes with the hunks applied. Lines that a hunk only quotes keep their own bytes. */
export function applyHunks(file: TextFile, hunks: Hunk[]): Buffer {
  try {
    return applyToLines(file, hunks, splitLines(file.text), endingOf);
  } catch (error) {
    if (!(error instanceof PatchError && /\r(?!\n)/.test(file.text))) throw error;
    // A lone carriage return shows as a line break, so a patch may take it for one.
    const lines = file.text.split(/(?<=\n|\r(?!\n))/);
    const bytes = tryOr(
      () => applyToLines(file, hunks, lines, (line) => (line.endsWith("\r") ? "\r" : endingOf(line))),
      null,
    );
    if (!bytes) throw error;
    return bytes;
  }
}

function applyToLines(file: TextFile, hunks: Hunk[], lines: string[], ending: Ending): Buffer {
  const searched = ending === endingOf ? lines : lines.map((line) => line.replace(/\r$/, "\n"));
  const locator = new HunkLocator(new LineSearch(searched, file.encoding));
  const splices = hunks.flatMap((hunk, index) => locator.place(hunk, `${file.name}, hunk ${index + 1}`));
  for (const { added } of splices) checkEncodable(file, added.join(""));
  return encodeText(file, spliceLines(lines, splices, ending));
}

/** Walks down a file, giving each hunk its place after the one before. */
class HunkLocator {
  readonly #search: LineSearch;
  /** The line after the previous hunk or `@@` line. */
  #cursor = 0;
  /** The earliest start. It lies before the cursor where a hunk may quote an `@@` line or earlier context again. */
  #floor = 0;

  constructor(search: LineSearch) {
    this.#search = search;
  }

  place(hunk: Hunk, label: string): Splice[] {
    const rivalAnchors = this.#passAnchors(hunk.anchors, label);
    const { start, lines } = this.#locate(hunk, label);
    const wanted = oldLines(lines);
    if (rivalAnchors.length > 1 && (wanted.length === 0 || this.#search.find(wanted, [start + 1]).starts.length > 0)) {
      throw new PatchError(
        `${label}: its @@ line could mean lines ${lineNumbers(rivalAnchors)}. Copy that line exactly, or put the enclosing one above it.`,
      );
    }
    const splices = splicesOf(lines, start);
    if (wanted.length > 0) {
      this.#cursor = Math.max(this.#cursor, start + wanted.length);
      this.#floor = splices.at(-1)?.end ?? start;
    }
    return splices;
  }

  /** Moves past the `@@` lines. Returns the places that the outermost one could mean; inner ones take the first. */
  #passAnchors(anchors: string[], label: string): number[] {
    const candidates = anchors.map((anchor) => {
      const { starts } = this.#search.findHeading(anchor, this.#cursor);
      const [first] = starts;
      if (first !== undefined) {
        this.#floor = first;
        this.#cursor = first + 1;
      } else if (this.#search.findHeading(anchor, 0).starts.length === 0) {
        // An anchor that lies behind the cursor is fine: several hunks in one function each name it.
        const nearest = this.#search.describeNearest([anchor]);
        throw new PatchError(`${label}: its @@ line is not in the file:\n${quoteLines([anchor])}\n${nearest}`);
      }
      return starts;
    });
    return candidates[0] ?? [];
  }

  #locate(hunk: Hunk, label: string): { start: number; lines: HunkLine[] } {
    const { lineCount } = this.#search;
    if (oldLines(hunk.lines).length === 0) {
      const appends = hunk.atEndOfFile || hunk.anchors.length === 0;
      return { start: appends ? lineCount : this.#cursor, lines: hunk.lines };
    }
    for (const lines of [hunk.lines, withoutBlankEdges(hunk.lines)]) {
      const wanted = oldLines(lines);
      if (wanted.length === 0) continue;
      const from = hunk.atEndOfFile ? [Math.max(lineCount - wanted.length, this.#floor)] : [this.#cursor, this.#floor];
      const { starts } = this.#search.find(wanted, from);
      if (starts.length > 1) {
        throw new PatchError(
          `${label}: no exact match, and loose ones at lines ${lineNumbers(starts)}. Copy the lines exactly, or add context.`,
        );
      }
      if (starts[0] !== undefined) return { start: starts[0], lines };
    }
    const atEnd = this.#locateAtEnd(hunk.lines);
    if (!atEnd) throw this.#notFound(hunk, label);
    return atEnd;
  }

  /** Models take a file's final newline for one more, empty line, and quote or remove that. */
  #locateAtEnd(written: HunkLine[]): { start: number; lines: HunkLine[] } | null {
    const index = written.findLastIndex(({ kind }) => kind !== "add");
    const last = written[index];
    if (last?.text !== "") return null;
    const partsAddedLines = last.kind === "context" && index < written.length - 1;
    const lines = partsAddedLines ? written.with(index, { kind: "add", text: "" }) : written.toSpliced(index, 1);
    const wanted = oldLines(lines);
    const start = this.#search.lineCount - wanted.length;
    if (start < this.#floor) return null;
    const isThere = wanted.length === 0 ? start === 0 : this.#search.find(wanted, [start]).starts.length > 0;
    return isThere ? { start, lines } : null;
  }

  #notFound(hunk: Hunk, label: string): PatchError {
    const wanted = oldLines(hunk.lines);
    const [elsewhere] = this.#search.find(wanted, [0]).starts;
    if (elsewhere === undefined) {
      const nearest = this.#search.describeNearest(wanted);
      return new PatchError(`${label}: these lines are not in the file:\n${quoteLines(wanted)}\n${nearest}`);
    }
    const problem = hunk.atEndOfFile
      ? "not at the end of the file. Leave out '*** End of File'"
      : "before the previous hunk or @@ line. Put the hunks in the file's order";
    return new PatchError(`${label}: its lines are at line ${elsewhere + 1}, which is ${problem}.`);
  }
}

function oldLines(lines: HunkLine[]): string[] {
  return lines.filter(({ kind }) => kind !== "add").map(({ text }) => text);
}

/** Empty lines around a hunk are often just spacing in the patch. */
function withoutBlankEdges(lines: HunkLine[]): HunkLine[] {
  const matters = ({ kind, text }: HunkLine): boolean => kind !== "context" || text !== "";
  return lines.slice(Math.max(lines.findIndex(matters), 0), lines.findLastIndex(matters) + 1);
}

function splicesOf(lines: HunkLine[], start: number): Splice[] {
  const splices: Splice[] = [];
  let position = start;
  for (const { kind, text } of lines) {
    if (kind === "context") {
      position++;
      continue;
    }
    let splice = splices.at(-1);
    if (splice?.end !== position) {
      splice = { start: position, end: position, added: [] };
      splices.push(splice);
    }
    if (kind === "add") splice.added.push(text);
    else splice.end = ++position;
  }
  return splices;
}

/** A new line ends as the one that it replaces or follows. A missing final newline stays missing. */
function spliceLines(original: string[], splices: Splice[], ending: Ending): string {
  const last = original.at(-1);
  const lacksFinalNewline = last !== undefined && ending(last) === "";
  const borrowedEnding = last?.endsWith("\r") ? "\r\n" : ending(original.at(-2) ?? "\n");
  const lines = lacksFinalNewline ? original.with(-1, last + borrowedEnding) : original;

  const parts: string[] = [];
  let position = 0;
  for (const { start, end, added } of splices.toSorted((a, b) => a.start - b.start)) {
    parts.push(lines.slice(position, start).join(""));
    for (const [offset, text] of added.entries()) {
      const model = lines[Math.max(Math.min(start + offset, end - 1), 0)];
      parts.push(text + ending(model ?? "\n"));
    }
    // Lines added under an `@@` line can fall inside what a later hunk removes.
    position = Math.max(position, end);
  }
  parts.push(lines.slice(position).join(""));
  const text = parts.join("");
  return lacksFinalNewline ? text.slice(0, text.length - ending(text).length) : text;
}
