import type { TokenUsage } from "@codex/protocol";
import type { Price } from "./catalog/format.ts";

/** One request at list prices, in US dollars. */
export function costOf(usage: TokenUsage, price: Price, serviceTier?: string | null): number {
  const rates = price.tiers?.findLast(({ above }) => usage.inputTokens > above) ?? price;
  const { input, cachedInput = input, cacheWrite = input, output } = rates;
  const fresh = Math.max(0, usage.inputTokens - usage.cachedInputTokens - usage.cacheWriteInputTokens);
  const perMillion =
    fresh * input +
    usage.cachedInputTokens * cachedInput +
    usage.cacheWriteInputTokens * cacheWrite +
    usage.outputTokens * output;
  return (perMillion * (price.serviceTiers?.[serviceTier ?? ""] ?? 1)) / 1e6;
}
