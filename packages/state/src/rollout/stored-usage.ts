import { type ContextFill, isRecord, type ThreadTokenUsage, type TokenUsage, tokenUsage } from "@codex/protocol";

function restoreUsage(stored: unknown): TokenUsage {
  const count = (key: string): number => (isRecord(stored) && typeof stored[key] === "number" ? stored[key] : 0);
  return tokenUsage({
    inputTokens: count("input_tokens"),
    cachedInputTokens: count("cached_input_tokens"),
    cacheWriteInputTokens: count("cache_write_input_tokens"),
    outputTokens: count("output_tokens"),
    reasoningOutputTokens: count("reasoning_output_tokens"),
  });
}

function restoreContext(stored: unknown): ContextFill | undefined {
  if (!isRecord(stored) || typeof stored.used !== "number" || typeof stored.compact_at !== "number") return undefined;
  const marks = { isEstimate: stored.is_estimate === true, isWindowGuessed: stored.is_window_guessed === true };
  return { used: stored.used, compactAt: stored.compact_at, ...marks };
}

/** From the `info` of a `token_count` event. A long rollout has thousands, so they are checked without a schema. */
export function restoreThreadUsage(info: Record<string, unknown>): ThreadTokenUsage {
  const figure = (key: string): number | null => (typeof info[key] === "number" ? info[key] : null);
  const costUsd = figure("cost_usd");
  const basis = info.cost_basis === "reported" ? "reported" : "estimated";
  return {
    total: restoreUsage(info.total_token_usage),
    last: restoreUsage(info.last_token_usage),
    modelContextWindow: figure("model_context_window"),
    costUsd,
    costBasis: costUsd === null || info.cost_basis === "partial" ? "partial" : basis,
    uncountedReplies: figure("uncounted_replies") ?? undefined,
    context: restoreContext(info.context),
  };
}
