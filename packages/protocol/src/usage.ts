import * as z from "zod";
import { type Infer, lazy } from "./lazy.ts";
import { MAX_TIMER_MS } from "./time.ts";

export const TokenUsage = lazy(() =>
  z.object({
    totalTokens: z.number(),
    inputTokens: z.number().describe("Cached tokens included."),
    cachedInputTokens: z.number(),
    cacheWriteInputTokens: z.number(),
    outputTokens: z.number().describe("Reasoning tokens included."),
    reasoningOutputTokens: z.number(),
  }),
);
export type TokenUsage = Infer<typeof TokenUsage>;

export const CostBasis = lazy(() =>
  z
    .enum(["reported", "estimated", "partial"])
    .describe("From the provider; from list prices; or a lower bound, since some replies have no known price."),
);
export type CostBasis = Infer<typeof CostBasis>;

export const ContextFill = lazy(() =>
  z.object({
    used: z.number().describe("Tokens in the thread's next request."),
    compactAt: z.number(),
    isEstimate: z.boolean().describe("The provider has not counted the history as it is now."),
    isWindowGuessed: z.boolean(),
  }),
);
export type ContextFill = Infer<typeof ContextFill>;

export const ThreadTokenUsage = lazy(() =>
  z.object({
    total: TokenUsage(),
    last: TokenUsage(),
    modelContextWindow: z.number().nullable(),
    turn: TokenUsage().optional(),
    costUsd: z.number().nullish().describe("For the thread. Null if no reply has a known price."),
    costBasis: CostBasis().optional(),
    turnCostUsd: z.number().nullish(),
    turnCostBasis: CostBasis().optional(),
    uncountedReplies: z.number().optional().describe("Replies that came with no usage, which the totals lack."),
    context: ContextFill().optional(),
  }),
);
export type ThreadTokenUsage = Infer<typeof ThreadTokenUsage>;

/** Usage from the counts that a provider gave; the others are zero. */
export function tokenUsage(counts: Partial<Omit<TokenUsage, "totalTokens">> = {}): TokenUsage {
  const { inputTokens = 0, outputTokens = 0 } = counts;
  return {
    totalTokens: inputTokens + outputTokens,
    inputTokens,
    cachedInputTokens: counts.cachedInputTokens ?? 0,
    cacheWriteInputTokens: counts.cacheWriteInputTokens ?? 0,
    outputTokens,
    reasoningOutputTokens: counts.reasoningOutputTokens ?? 0,
  };
}

export function addUsage(a: TokenUsage, b: TokenUsage): TokenUsage {
  return tokenUsage({
    inputTokens: a.inputTokens + b.inputTokens,
    cachedInputTokens: a.cachedInputTokens + b.cachedInputTokens,
    cacheWriteInputTokens: a.cacheWriteInputTokens + b.cacheWriteInputTokens,
    outputTokens: a.outputTokens + b.outputTokens,
    reasoningOutputTokens: a.reasoningOutputTokens + b.reasoningOutputTokens,
  });
}

export const TurnUsage = lazy(() =>
  z.object({
    turnId: z.string(),
    usage: TokenUsage(),
    costUsd: z.number().nullable().describe("Null where a price is unknown."),
    contextTokens: z.number().describe("The size of the turn's last request, with its reply."),
  }),
);
export type TurnUsage = Infer<typeof TurnUsage>;

export const ContextReport = lazy(() =>
  z.object({
    window: z.number(),
    windowSource: z.enum(["config", "catalog", "server", "guess"]),
    budget: z.number().describe("The window, less the reply and a margin."),
    compactAt: z.number(),
    used: z.number(),
    sources: z.array(z.object({ name: z.string(), tokens: z.number() })),
  }),
);
export type ContextReport = Infer<typeof ContextReport>;

export const TurnLimits = lazy(() =>
  z.object({
    maxSteps: z.number().int().positive().nullish().describe("Requests to a model, retries aside."),
    maxCostUsd: z.number().positive().nullish(),
    timeoutMs: z.number().positive().max(MAX_TIMER_MS).nullish(),
    elapsedMs: z.number().nonnegative().nullish().describe("The part of timeoutMs that the client has already spent."),
  }),
);
export type TurnLimits = Infer<typeof TurnLimits>;
