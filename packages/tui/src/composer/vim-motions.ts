import { isSpace, isWord, left, lineEnd, lineStart, type Motion, right, skipLeft, skipRight } from "./motions.ts";
import { verticalTarget } from "./rows.ts";

export interface VimMotion {
  move: Motion;
  /** How much an operator takes: up to the target, the target too, or whole lines. */
  span: "exclusive" | "inclusive" | "lines";
}

function classOf(grapheme: string): string {
  if (isSpace(grapheme)) return "space";
  return isWord(grapheme) ? "word" : "other";
}

/** Matches what is of the same class as the grapheme at `at`. */
function sameAs(text: string, at: number): (grapheme: string) => boolean {
  const wanted = classOf(text.slice(at, right(text, at)));
  return (grapheme) => classOf(grapheme) === wanted;
}

export const runStart: Motion = (text, at) => skipLeft(text, at, sameAs(text, at));
export const runEnd: Motion = (text, at) => skipRight(text, at, sameAs(text, at));
export const firstNonBlank: Motion = (text, at) =>
  skipRight(text, lineStart(text, at), (each) => each === " " || each === "\t");

const vertical =
  (step: 1 | -1): Motion =>
  (text, at) =>
    verticalTarget(text, at, Infinity, step) ?? at;

const MOTIONS: Record<string, VimMotion> = {
  h: { move: (text, at) => Math.max(lineStart(text, at), left(text, at)), span: "exclusive" },
  l: { move: (text, at) => Math.min(lineEnd(text, at), right(text, at)), span: "exclusive" },
  j: { move: vertical(1), span: "lines" },
  k: { move: vertical(-1), span: "lines" },
  w: { move: (text, at) => skipRight(text, runEnd(text, at), isSpace), span: "exclusive" },
  b: { move: (text, at) => runStart(text, left(text, skipLeft(text, at, isSpace))), span: "exclusive" },
  e: { move: (text, at) => left(text, runEnd(text, skipRight(text, right(text, at), isSpace))), span: "inclusive" },
  "0": { move: lineStart, span: "exclusive" },
  "^": { move: firstNonBlank, span: "exclusive" },
  $: { move: lineEnd, span: "exclusive" },
  gg: { move: () => 0, span: "lines" },
  G: { move: (text) => firstNonBlank(text, text.length), span: "lines" },
};

function find(command: string, character: string): VimMotion {
  const forward = command === "f" || command === "t";
  const move: Motion = (text, at) => {
    const found = forward ? text.indexOf(character, right(text, at)) : text.slice(0, at).lastIndexOf(character);
    if (found < lineStart(text, at) || found >= lineEnd(text, at)) return at;
    if (command === "t") return left(text, found);
    return command === "T" ? right(text, found) : found;
  };
  return { move, span: forward ? "inclusive" : "exclusive" };
}

export function vimMotion(keys: string): VimMotion | undefined {
  if (/^[fFtT]./u.test(keys)) return find(keys.slice(0, 1), keys.slice(1));
  return Object.hasOwn(MOTIONS, keys) ? MOTIONS[keys] : undefined;
}
