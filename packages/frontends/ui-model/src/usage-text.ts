import type { TokenUsage } from "@codex/protocol";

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

/** The cost is left out where it is unknown or nothing. */
export function usageText(
  { inputTokens, cachedInputTokens, outputTokens }: TokenUsage,
  costUsd?: number | null,
): string {
  const [input, cached, output] = [inputTokens, cachedInputTokens, outputTokens].map((tokens) => countText(tokens));
  return `${input} in (${cached} cached), ${output} out${costUsd ? `, ${costText(costUsd)}` : ""}`;
}
