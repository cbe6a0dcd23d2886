import { basename, extname } from "node:path";
import { changedWords, type DiffLine, visibleText } from "@codex/ui-model";
import { highlight } from "./highlight.ts";
import { fill, wrap } from "./layout.ts";
import { markRanges } from "./styled.ts";
import { type RenderContext, type Theme, unpainted } from "./theme.ts";

const PLAIN_SIGNS = { add: "added", remove: "removed", same: "unchanged" };

/** A line's number in the new file, or for a removed line in the old one. */
function numberOf({ newNumber, oldNumber }: DiffLine): number {
  return newNumber ?? oldNumber ?? 0;
}

/** Each side of a hunk is highlighted as one text, so that a comment or a string can span lines. */
function highlighted(lines: DiffLine[], path: string, theme: Theme): Map<DiffLine, string> {
  const language = (extname(path).slice(1) || basename(path)).toLowerCase();
  const hunks: DiffLine[][] = [[]];
  for (const line of lines) {
    if (line.kind === "gap") hunks.push([]);
    else hunks.at(-1)?.push(line);
  }
  const texts = new Map<DiffLine, string>();
  for (const hunk of hunks) {
    for (const other of ["add", "remove"]) {
      const side = hunk.filter(({ kind }) => kind !== other);
      const styled = highlight(side.map(({ text }) => text).join("\n"), language, theme).split("\n");
      for (const [index, line] of side.entries()) texts.set(line, styled[index] ?? line.text);
    }
  }
  return texts;
}

/** Control characters are shown, not dropped: they are part of what would be written. */
export function drawDiff(given: DiffLine[], path: string, { theme, width, plain }: RenderContext): string[] {
  const lines = given
    .slice(given[0]?.kind === "gap" ? 1 : 0)
    .map((line) => ({ ...line, text: visibleText(line.text).replaceAll("\t", "    ") }));
  if (plain)
    return lines.flatMap((line) =>
      line.kind === "gap" ? [] : `  ${numberOf(line)} ${PLAIN_SIGNS[line.kind]}: ${line.text}`,
    );
  const digits = String(lines.reduce((highest, line) => Math.max(highest, numberOf(line)), 0)).length;
  const gutter = " ".repeat(digits + 5);
  const styles = {
    add: { sign: "+", color: (theme.onTint ?? theme).good, word: theme.addedWord, tint: theme.tints.added },
    remove: { sign: "-", color: (theme.onTint ?? theme).bad, word: theme.removedWord, tint: theme.tints.removed },
    same: { sign: " ", color: unpainted, word: unpainted, tint: null },
  };
  // With no tint, the colour of the text has to tell added from removed.
  const code = theme.tints.added ? highlighted(lines, path, theme) : null;
  const changedCode = theme.onTint ? highlighted(lines, path, theme.onTint) : code;
  const marks = changedWords(lines);
  return lines.flatMap((line) => {
    if (line.kind === "gap") return theme.dim(`  ${"⋮".padStart(digits)}`);
    const { sign, color, word, tint } = styles[line.kind];
    const text = markRanges((tint ? changedCode : code)?.get(line) ?? color(line.text), marks.get(line) ?? [], word);
    const lead = `  ${theme.dim(String(numberOf(line)).padStart(digits))} ${color(sign)} `;
    return wrap(text, width - gutter.length).map((row, index) =>
      fill((index === 0 ? lead : gutter) + row, width, tint),
    );
  });
}
