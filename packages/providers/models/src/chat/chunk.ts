// One chunk of a Chat Completions reply, with the fields that servers add.
import { type Infer, lazy, tokenUsage } from "@codex/protocol";
import * as z from "zod";
import type { Spending } from "../model.ts";

const CallFragment = lazy(() =>
  z.object({
    index: z.number().nullish(),
    id: z.string().nullish(),
    extra_content: z.unknown().optional(),
    function: z.object({ name: z.string().nullish(), arguments: z.unknown().optional() }).nullish(),
  }),
);
export type CallFragment = Infer<typeof CallFragment>;

const Usage = lazy(() => {
  const count = z.number().catch(0);
  const figure = z.number().nonnegative().optional().catch(undefined);
  return z.object({
    prompt_tokens: count,
    completion_tokens: count,
    total_tokens: figure,
    prompt_tokens_details: z.object({ cached_tokens: figure, cache_write_tokens: figure }).nullish(),
    completion_tokens_details: z.object({ reasoning_tokens: figure }).nullish(),
    // DeepSeek's and Moonshot's names for the cached tokens.
    prompt_cache_hit_tokens: figure,
    cached_tokens: figure,
    // OpenRouter's. With the user's own key at the provider behind it, `cost` is only its fee.
    cost: figure,
    is_byok: z.boolean().optional().catch(undefined),
    cost_details: z.object({ upstream_inference_cost: figure }).optional().catch(undefined),
    // xAI's, in units of $0.0000000001.
    cost_in_usd_ticks: figure,
  });
});

/** Mistral's reasoning models send their thinking and their text as a list of parts. */
const Part = lazy(() => {
  const texts = z.array(z.object({ text: z.string().catch("") }));
  return z.object({ text: z.string().nullish(), thinking: z.union([z.string(), texts]).nullish() });
});

export const Chunk = lazy(() => {
  const text = z.string().nullish();
  const delta = z.object({
    content: z.union([z.string(), z.array(Part())]).nullish(),
    refusal: text,
    reasoning_content: text,
    reasoning: text.catch(null),
    reasoning_details: z.unknown().optional(),
    tool_calls: z.array(CallFragment()).nullish(),
  });
  return z.object({
    // Moonshot puts the usage in the choice, and Groq in a field of its own.
    choices: z.array(z.object({ delta: delta.nullish(), finish_reason: text, usage: Usage().nullish() })).nullish(),
    x_groq: z.object({ usage: Usage().nullish() }).nullish().catch(null),
    usage: Usage().nullish(),
    error: z.unknown().optional(),
  });
});
export type Chunk = Infer<typeof Chunk>;

function costOf({ cost, is_byok, cost_details, cost_in_usd_ticks: ticks }: Infer<typeof Usage>): number | undefined {
  if (cost !== undefined) return cost + (is_byok ? (cost_details?.upstream_inference_cost ?? 0) : 0);
  return ticks === undefined ? undefined : ticks / 1e10;
}

export function spendingIn(chunk: Chunk): Spending | undefined {
  const counts = chunk.usage ?? chunk.choices?.[0]?.usage ?? chunk.x_groq?.usage;
  if (!counts) return undefined;
  const { prompt_tokens: inputTokens, prompt_tokens_details: details, total_tokens: total = 0 } = counts;
  const usage = tokenUsage({
    inputTokens,
    cachedInputTokens: details?.cached_tokens ?? counts.prompt_cache_hit_tokens ?? counts.cached_tokens,
    cacheWriteInputTokens: details?.cache_write_tokens,
    // Gemini and xAI bill thinking as output, but count it only in the total.
    outputTokens: Math.max(counts.completion_tokens, total - inputTokens),
    reasoningOutputTokens: counts.completion_tokens_details?.reasoning_tokens,
  });
  return { usage, costUsd: costOf(counts) };
}
