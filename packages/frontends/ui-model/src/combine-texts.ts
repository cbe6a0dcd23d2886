import { applyPatch, diffLines, structuredPatch } from "diff";

const CONTEXT_LINES = 1;

function asLines(text: string): string {
  const unix = text.replaceAll("\r\n", "\n");
  return unix === "" || unix.endsWith("\n") ? unix : `${unix}\n`;
}

/**
 * Two edits of `base` as one text. Where they touch the same lines, or `base` is not known, every line of both is kept,
 * for the user to sort out.
 */
export function combineTexts(base: string | undefined, mine: string, theirs: string): string {
  const [own, other] = [asLines(mine), asLines(theirs)];
  const patch =
    base === undefined ? null : structuredPatch("", "", asLines(base), own, "", "", { context: CONTEXT_LINES });
  const merged = patch && applyPatch(other, patch);
  if (typeof merged === "string") return merged;
  return diffLines(other, own)
    .map(({ value }) => value)
    .join("");
}
