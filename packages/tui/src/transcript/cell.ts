import { countText } from "@codex/ui-model";
import { hang } from "../text/layout.ts";
import type { RenderContext } from "../text/theme.ts";

/** One entry of the transcript. `whole` asks for it with nothing folded, as the pager shows it. */
export interface Cell {
  (renderContext: RenderContext, whole: boolean): string[];
  /** No blank row comes before a step that follows another step, or the lead-in to one. */
  spacing?: "step" | "leadIn";
}

export type Outcome = "running" | "good" | "bad" | "stopped";

export function asStep(cell: Cell): Cell {
  return Object.assign(cell, { spacing: "step" as const });
}

export function gapBetween(previous: Cell | undefined, next: Cell): string[] {
  return previous?.spacing && next.spacing === "step" ? [] : [""];
}

export function bullet(outcome: Outcome, { theme, plain }: RenderContext): string {
  if (plain) return "";
  return outcome === "bad" ? `${theme.bad("✗")} ` : `${theme[outcome === "good" ? "good" : "dim"]("•")} `;
}

/** The cells that `results` puts before each line. */
export const RESULT_MARGIN = 4;

/** Lines that hang from the heading above them. */
export function results(lines: string[], { theme, plain }: RenderContext): string[] {
  return hang(plain ? "  " : `  ${theme.border("└")} `, lines);
}

export function foldNote(hidden: number, { theme }: RenderContext): string {
  return theme.dim(`… ${countText(hidden)} more lines (ctrl+t)`);
}

/** The first and last of `lines`, with a note in place of the rest. */
export function fold(lines: string[], head: number, tail: number, renderContext: RenderContext): string[] {
  const hidden = lines.length - head - tail;
  if (hidden <= 1) return lines;
  const indent = /^ */.exec(lines.slice(0, head).findLast(Boolean) ?? "")?.[0] ?? "";
  return [...lines.slice(0, head), indent + foldNote(hidden, renderContext), ...lines.slice(lines.length - tail)];
}
