// Edits that are given as text instead of hunks.
import { applyHunks } from "./hunks.ts";
import { reindented } from "./indentation.ts";
import { LineSearch, lineNumbers } from "./line-search.ts";
import type { HunkLine } from "./parse.ts";
import { PatchError } from "./patch-error.ts";
import {
  checkEncodable,
  decodeTextFile,
  decodeUtf16,
  encodeText,
  isBinary,
  isUtf16,
  splitLines,
  type TextFile,
  usualEnding,
  withoutEnding,
} from "./text-file.ts";

export interface Replacement {
  oldText: string;
  newText: string;
  all: boolean;
  /** How often the text must occur, where the caller says. */
  count?: number | undefined;
}

const toLf = (text: string): string => text.replaceAll("\r\n", "\n");

/** `content` with the BOM and line endings of the file that it replaces. */
export function inStyleOf(name: string, previous: Buffer | null, content: string): Buffer {
  if (previous !== null && isUtf16(previous)) {
    const text = withEndingsOf(decodeUtf16(previous), content).replace(/^\uFEFF?/, "\uFEFF");
    const bytes = Buffer.from(text, "utf16le");
    return bytes[0] === previous[0] ? bytes : bytes.swap16();
  }
  if (previous === null || isBinary(previous)) return Buffer.from(content);
  const file = decodeTextFile(name, previous);
  if (file.encoding !== "utf8" && content.includes("\uFFFD")) {
    throw new PatchError(
      `${name} is not UTF-8, and each \uFFFD stands for a character that writing it would destroy. Change it with edit_file, or convert it first (iconv).`,
    );
  }
  return encodeText({ ...file, encoding: "utf8" }, withEndingsOf(file.text, content));
}

function withEndingsOf(model: string, content: string): string {
  return usualEnding(model) === "\n" ? content : content.replace(/\r?\n/g, "\r\n");
}

/** Puts whole lines after the line with this number. 0 is the top of the file. */
export function insertLines(file: TextFile, afterLine: number, text: string): Buffer {
  const lines = splitLines(file.text);
  if (afterLine > lines.length)
    throw new PatchError(`${file.name} ends at line ${lines.length}, so nothing can follow line ${afterLine}.`);
  checkEncodable(file, text);
  const ending = usualEnding(file.text);
  const added = toLf(text).replace(/\n$/, "").replaceAll("\n", ending);
  const head = lines.slice(0, afterLine).join("");
  const inserted = head === "" || head.endsWith("\n") ? added + ending : ending + added;
  return encodeText(file, head + inserted + file.text.slice(head.length));
}

/** Replaces text wherever it matches exactly, line endings aside; failing that, whole lines that match loosely. */
export function replaceText(file: TextFile, replacement: Replacement): Buffer {
  const [text, oldText, newText] = [toLf(file.text), toLf(replacement.oldText), toLf(replacement.newText)];
  if (oldText === "") throw new PatchError(`${file.name}: the text to replace is empty. Quote some of the file.`);
  if (oldText === newText) throw new PatchError(`${file.name}: the old and the new text are the same.`);
  const found = replacement.count === undefined ? undefined : text.split(oldText).length - 1;
  if (found !== replacement.count)
    throw new PatchError(
      `${file.name}: the text occurs ${found} times, not ${replacement.count}. Nothing was changed.`,
    );
  const first = text.indexOf(oldText);
  if (first < 0) return replaceLoosely(file, oldText, newText);
  const second = text.indexOf(oldText, first + 1);
  if (second >= 0 && !replacement.all) {
    const lines = [first, second].map((offset) => text.slice(0, offset).split("\n").length - 1);
    throw ambiguous(file, lines, "Quote more of what surrounds it, or set replace_all");
  }

  // What both texts share stays as it is in the file, with its own line endings.
  const [head, tail] = sharedEnds(oldText, newText);
  const added = newText.slice(head, newText.length - tail);
  checkEncodable(file, added);
  const inserted = added.replaceAll("\n", usualEnding(file.text));
  const toFileOffset = offsetMapper(file.text);
  const parts: string[] = [];
  let position = 0;
  for (let start = first; start >= 0; start = text.indexOf(oldText, start + oldText.length)) {
    parts.push(file.text.slice(position, toFileOffset(start + head)), inserted);
    position = toFileOffset(start + oldText.length - tail);
  }
  return encodeText(file, parts.join("") + file.text.slice(position));
}

function replaceLoosely(file: TextFile, oldText: string, newText: string): Buffer {
  const oldLines = splitLines(oldText).map(withoutEnding);
  const newLines = splitLines(newText).map(withoutEnding);
  const fileLines = splitLines(file.text);
  const search = new LineSearch(fileLines, file.encoding);
  const { starts } = search.find(oldLines, [0]);
  if (starts.length > 1) throw ambiguous(file, starts, "None is exact: copy the text from the file");
  const [start] = starts;
  if (start === undefined || oldText.trim() === "") {
    throw new PatchError(`${file.name}: the text to replace is not in the file. ${search.describeNearest(oldLines)}`);
  }
  const [head, tail] = sharedEnds(oldLines, newLines);
  const found = fileLines.slice(start, start + oldLines.length);
  const added = reindented(newLines.slice(head, newLines.length - tail), oldLines, found);
  if (added === null) {
    throw new PatchError(
      `${file.name}: the text to replace is indented differently in the file. Copy it exactly. ${search.describeNearest(oldLines)}`,
    );
  }
  const marked = (kind: HunkLine["kind"], texts: string[]): HunkLine[] => texts.map((text) => ({ kind, text }));
  const lines = [
    ...marked("context", oldLines.slice(0, head)),
    ...marked("remove", oldLines.slice(head, oldLines.length - tail)),
    ...marked("add", added),
    ...marked("context", oldLines.slice(oldLines.length - tail)),
  ];
  return applyHunks(file, [{ anchors: [], lines, atEndOfFile: false }]);
}

function ambiguous(file: TextFile, lines: number[], advice: string): PatchError {
  return new PatchError(
    `${file.name}: the text to replace has several matches (lines ${lineNumbers(lines)}). ${advice}.`,
  );
}

/** How many elements two sequences share at their start and, beyond those, at their end. */
export function sharedEnds(a: ArrayLike<string>, b: ArrayLike<string>): [head: number, tail: number] {
  const shorter = Math.min(a.length, b.length);
  let head = 0;
  while (head < shorter && a[head] === b[head]) head++;
  let tail = 0;
  while (head + tail < shorter && a[a.length - 1 - tail] === b[b.length - 1 - tail]) tail++;
  return [head, tail];
}

/** Maps rising offsets in `toLf(text)` to offsets in `text`. */
function offsetMapper(text: string): (offset: number) => number {
  let dropped = 0;
  let nextCrlf = text.indexOf("\r\n");
  return (offset) => {
    while (nextCrlf >= 0 && nextCrlf < offset + dropped) {
      dropped++;
      nextCrlf = text.indexOf("\r\n", nextCrlf + 2);
    }
    return offset + dropped;
  };
}
