// Places in a text, from a place in it. None falls inside a grapheme.
import { graphemes } from "../text/styled.ts";

export type Motion = (text: string, at: number) => number;

/** Longer than any grapheme that people type. */
const WINDOW = 64;

export const lineStart: Motion = (text, at) => (at === 0 ? 0 : text.lastIndexOf("\n", at - 1) + 1);

export const lineEnd: Motion = (text, at) => {
  const end = text.indexOf("\n", at);
  return end === -1 ? text.length : end;
};

export const left: Motion = (text, at) =>
  at - (graphemes(text.slice(Math.max(0, at - WINDOW * 16), at)).at(-1)?.length ?? 0);
export const right: Motion = (text, at) => at + (graphemes(text.slice(at, at + WINDOW))[0]?.length ?? 0);

export const isSpace = (grapheme: string): boolean => /^\s/.test(grapheme);
export const isWord = (grapheme: string): boolean => /^[\p{L}\p{N}_]/u.test(grapheme);

export function skipRight(text: string, from: number, matches: (grapheme: string) => boolean): number {
  let at = from;
  for (let next = right(text, at); next > at && matches(text.slice(at, next)); next = right(text, at)) at = next;
  return at;
}

export function skipLeft(text: string, from: number, matches: (grapheme: string) => boolean): number {
  let at = from;
  for (let next = left(text, at); next < at && matches(text.slice(next, at)); next = left(text, at)) at = next;
  return at;
}

export const wordLeft: Motion = (text, at) =>
  skipLeft(
    text,
    skipLeft(text, at, (each) => !isWord(each)),
    isWord,
  );
export const wordRight: Motion = (text, at) =>
  skipRight(
    text,
    skipRight(text, at, (each) => !isWord(each)),
    isWord,
  );

/** Back over spaces, and then over one word or one run of punctuation, so that a path goes piece by piece. */
export const pieceLeft: Motion = (text, at) => {
  const end = skipLeft(text, at, isSpace);
  const wordStart = skipLeft(text, end, isWord);
  return wordStart < end ? wordStart : skipLeft(text, end, (each) => !isWord(each) && !isSpace(each));
};
