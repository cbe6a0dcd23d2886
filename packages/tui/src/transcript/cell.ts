import { countText } from "@codex/ui-model";
import type { RenderContext } from "../text/theme.ts";

/** One entry of the transcript. `whole` asks for it with nothing folded, as the pager shows it. */
export type Cell = (renderContext: RenderContext, whole: boolean) => string[];

export type Outcome = "running" | "good" | "bad";

export function bullet(outcome: Outcome, { theme, plain }: RenderContext): string {
  if (plain) return "";
  return outcome === "bad" ? `${theme.bad("✗")} ` : `${theme[outcome === "good" ? "good" : "dim"]("•")} `;
}

/** The first and last of `lines`, with a note in place of the rest. */
export function fold(lines: string[], head: number, tail: number, { theme }: RenderContext): string[] {
  const hidden = lines.length - head - tail;
  if (hidden <= 1) return lines;
  return [
    ...lines.slice(0, head),
    theme.dim(`  … ${countText(hidden)} more lines (ctrl+t)`),
    ...lines.slice(lines.length - tail),
  ];
}
