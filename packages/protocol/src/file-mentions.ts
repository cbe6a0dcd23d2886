// `@file` and `@file:10-20` in a message.
import * as z from "zod";
import { type Infer, lazy } from "./lazy.ts";

export interface FileMention {
  path: string;
  /** Counted from 1. Null for the whole file. */
  lines: { first: number; last: number } | null;
  /** True if quotes or a range show that a file is meant, and not a person or a package. */
  isExplicit: boolean;
}

export const AttachedFile = lazy(() =>
  z.object({
    path: z.string().describe("As the message names it."),
    firstLine: z.number(),
    lastLine: z.number(),
    lineCount: z.number().describe("Of the whole file."),
  }),
);
export type AttachedFile = Infer<typeof AttachedFile>;

const CODE_FENCE = /^ {0,3}```[^]*?(?:^ {0,3}```|(?![^]))/gm;
const MENTION = /(?<=^|[\s([])@(?:"((?:[^"\\\n]|\\.){1,4096})"(\S{0,40})|((?:\\ |\S){1,4096}))/g;
/** Also as editors and GitHub write it: `:10:5` with a column, and `#L10-L20`. */
const RANGE = /(?::|#L)(\d{1,9})(?:-L?(\d{1,9})|:\d{1,9})?$/;
const CLOSING_PUNCTUATION = /(?:'s)?[.,;:!?)\]'"]{0,8}$/;

/** How a message names `path`. */
export function mentionOf(path: string): string {
  const isPlain = fileMentionsIn(`@${path}`)[0]?.path === path && !/[\\"]/.test(path);
  return isPlain ? `@${path}` : `@"${path.replaceAll(/["\\]/g, "\\$&")}"`;
}

function rangeIn(text: string): FileMention["lines"] {
  const [, from, to = from] = RANGE.exec(text) ?? [];
  if (from === undefined) return null;
  const ends = [from, to].map((line) => Math.max(Number(line), 1));
  return { first: Math.min(...ends), last: Math.max(...ends) };
}

/** Leaves out code blocks, where `@` begins a decorator, and the punctuation after a name. */
export function fileMentionsIn(text: string): FileMention[] {
  return Array.from(text.replaceAll(CODE_FENCE, "").matchAll(MENTION), ([, quoted, after = "", bare = ""]) => {
    if (quoted !== undefined) {
      const lines = rangeIn(after.replace(CLOSING_PUNCTUATION, ""));
      return { path: quoted.replaceAll(/\\(.)/g, "$1"), lines, isExplicit: true };
    }
    const word = bare.replace(CLOSING_PUNCTUATION, "").replaceAll("\\ ", " ");
    const lines = rangeIn(word);
    return { path: word.replace(RANGE, ""), lines, isExplicit: lines !== null };
  }).filter(({ path }) => path !== "");
}

export function attachedFilesText(files: AttachedFile[]): string {
  const names = files.map(({ path, firstLine, lastLine, lineCount }) => {
    if (firstLine === 1 && lastLine === lineCount) return `${path} (${lineCount} line${lineCount === 1 ? "" : "s"})`;
    return `${path} (${firstLine === lastLine ? `line ${firstLine}` : `lines ${firstLine}-${lastLine}`} of ${lineCount})`;
  });
  return `Attached ${names.join(", ")}`;
}
