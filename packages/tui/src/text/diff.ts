import { type DiffLine, visibleText } from "@codex/ui-model";
import type { RenderContext } from "./theme.ts";

/** A line's number in the new file, or for a removed line in the old one. */
function numberOf({ newNumber, oldNumber }: DiffLine): number {
  return newNumber ?? oldNumber ?? 0;
}

/** Control characters are shown, not dropped: they are part of what would be written. */
export function drawDiff(lines: DiffLine[], { theme }: RenderContext): string[] {
  const digits = String(lines.reduce((highest, line) => Math.max(highest, numberOf(line)), 0)).length;
  return lines.slice(lines[0]?.kind === "gap" ? 1 : 0).map((line) => {
    if (line.kind === "gap") return theme.dim(`  ${"⋮".padStart(digits)}`);
    const gutter = theme.dim(`  ${String(numberOf(line)).padStart(digits)} `);
    const text = visibleText(line.text);
    if (line.kind === "same") return `${gutter} ${text}`;
    return gutter + (line.kind === "add" ? theme.added(`+${text}`) : theme.removed(`-${text}`));
  });
}
