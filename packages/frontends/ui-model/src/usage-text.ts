import type { ContextFill, CostBasis, ThreadTokenUsage } from "@codex/protocol";

/** A whole number with commas. The first `toLocaleString` of a process takes a tenth of a short run. */
export function countText(amount: number): string {
  return String(amount).replaceAll(/\B(?=(\d{3})+$)/g, ",");
}

/** Such as "1,200 files". */
export function count(amount: number, noun: string): string {
  return `${countText(amount)} ${noun}${amount === 1 ? "" : "s"}`;
}

export function costText(usd: number): string {
  return `$${usd.toFixed(usd < 0.1 ? 4 : 2)}`;
}

const COST_MARKS: Record<CostBasis, string> = { reported: "", estimated: "~", partial: "≥" };

/** "~" marks a cost from list prices, and "≥" one that lacks some replies. Null where the cost is unknown or nothing. */
export function markedCost(usd: number | null | undefined, basis: CostBasis = "estimated"): string | null {
  return usd ? COST_MARKS[basis] + costText(usd) : null;
}

/** What a thread, or its last turn, has used. */
export function usageText(usage: ThreadTokenUsage, scope: "thread" | "turn" = "thread"): string {
  const { inputTokens, cachedInputTokens, outputTokens } = (scope === "turn" ? usage.turn : null) ?? usage.total;
  const [input, cached, output] = [inputTokens, cachedInputTokens, outputTokens].map((tokens) => countText(tokens));
  const isCounted = inputTokens + outputTokens > 0;
  const lacking = scope === "thread" && isCounted ? (usage.uncountedReplies ?? 0) : 0;
  return [
    isCounted ? `${input} in (${cached} cached), ${output} out` : "not reported",
    lacking > 0 && `not reported for ${lacking === 1 ? "1 reply" : `${lacking} replies`}`,
    scope === "turn" ? markedCost(usage.turnCostUsd, usage.turnCostBasis) : markedCost(usage.costUsd, usage.costBasis),
  ]
    .filter(Boolean)
    .join(", ");
}

/** The share that is free before the history is compacted, from 0 to 100. */
export function contextLeftPercent({ used, compactAt }: ContextFill): number {
  return Math.max(0, Math.round(100 * (1 - used / compactAt)));
}

/** "~" marks a figure that rests on an estimate or on a guessed window. */
export function contextLeftText(context: ContextFill): string {
  return `${context.isEstimate || context.isWindowGuessed ? "~" : ""}${contextLeftPercent(context)}% left`;
}
