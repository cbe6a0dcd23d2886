import type { TokenUsage } from "@codex/protocol";

export function costText(usd: number): string {
  return `$${usd.toFixed(usd < 0.1 ? 4 : 2)}`;
}

/** The cost is left out where it is unknown or nothing. */
export function usageText(
  { inputTokens, cachedInputTokens, outputTokens }: TokenUsage,
  costUsd?: number | null,
): string {
  const [input, cached, output] = [inputTokens, cachedInputTokens, outputTokens].map((tokens) =>
    tokens.toLocaleString("en"),
  );
  return `${input} in (${cached} cached), ${output} out${costUsd ? `, ${costText(costUsd)}` : ""}`;
}
