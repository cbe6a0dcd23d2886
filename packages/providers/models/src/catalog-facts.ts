// Limits and list prices of hosted models, as LiteLLM 1.114.2 records them. Open models are left out: their window is
// the server's choice. From GPT-5 on, the window is the part that is billed at this price.
import type { ModelFacts } from "./model.ts";

/** Tokens, then US dollars for a million. */
type Row = [window: number, output: number, inputPrice?: number, cachedPrice?: number, outputPrice?: number];

const ROWS: Record<string, Row> = {
  "claude-": [200_000, 32_000],
  "codex-": [272_000, 128_000],
  "gemini-": [1_048_576, 65_536],
  "gpt-6": [272_000, 128_000],
  "gpt-4.1": [1_047_576, 32_768, 2, 0.5, 8],
  "gpt-4.1-mini": [1_047_576, 32_768, 0.4, 0.1, 1.6],
  "gpt-4.1-nano": [1_047_576, 32_768, 0.1, 0.025, 0.4],
  "gpt-4o": [128_000, 16_384, 2.5, 1.25, 10],
  "gpt-4o-mini": [128_000, 16_384, 0.15, 0.075, 0.6],
  o3: [200_000, 100_000, 2, 0.5, 8],
  "o3-mini": [200_000, 100_000, 1.1, 0.55, 4.4],
  "o4-mini": [200_000, 100_000, 1.1, 0.275, 4.4],
  "gpt-5": [272_000, 128_000, 1.25, 0.125, 10],
  "gpt-5-mini": [272_000, 128_000, 0.25, 0.025, 2],
  "gpt-5-nano": [272_000, 128_000, 0.05, 0.005, 0.4],
  "gpt-5.1": [272_000, 128_000, 1.25, 0.125, 10],
  "gpt-5.1-codex-mini": [272_000, 128_000, 0.25, 0.025, 2],
  "gpt-5.2": [272_000, 128_000, 1.75, 0.175, 14],
  "gpt-5.3-codex": [272_000, 128_000, 1.75, 0.175, 14],
  "gpt-5.4": [272_000, 128_000, 2.5, 0.25, 15],
  "gpt-5.4-mini": [272_000, 128_000, 0.75, 0.075, 4.5],
  "gpt-5.4-nano": [272_000, 128_000, 0.2, 0.02, 1.25],
  "gpt-5.5": [272_000, 128_000, 5, 0.5, 30],
  "gpt-5.6-sol": [272_000, 128_000, 5, 0.5, 30],
  "gpt-5.6-terra": [272_000, 128_000, 2, 0.2, 12],
  "gpt-5.6-luna": [272_000, 128_000, 0.2, 0.02, 1.2],
  "gpt-6-astra": [272_000, 128_000, 10, 1, 50],
  "gpt-6-sol": [272_000, 128_000, 2, 0.2, 10],
  "gpt-6-luna": [272_000, 128_000, 0.1, 0.01, 0.5],
  "gpt-6.1-sol": [272_000, 128_000, 2, 0.1, 10],
  "gpt-6.1-terra": [272_000, 128_000, 1, 0.05, 5],
  "gpt-6.2-astra": [272_000, 128_000, 8, 0.4, 40],
  "gpt-6.2-sol": [272_000, 128_000, 2, 0.1, 10],
  "claude-haiku-4-5": [200_000, 64_000, 1, 0.1, 5],
  "claude-haiku-5-5": [1_000_000, 128_000, 0.1, 0.01, 0.5],
  "claude-sonnet-4-5": [200_000, 64_000, 3, 0.3, 15],
  "claude-sonnet-4-6": [1_000_000, 128_000, 3, 0.3, 15],
  "claude-sonnet-5": [1_000_000, 128_000, 2, 0.2, 10],
  "claude-sonnet-5-5": [1_000_000, 128_000, 2, 0.1, 10],
  "claude-opus-4-5": [200_000, 64_000, 5, 0.5, 25],
  "claude-opus-4-6": [1_000_000, 128_000, 5, 0.5, 25],
  "claude-opus-4-7": [1_000_000, 128_000, 5, 0.5, 25],
  "claude-opus-4-8": [1_000_000, 128_000, 5, 0.5, 25],
  "claude-opus-5": [1_000_000, 128_000, 5, 0.5, 25],
  "claude-opus-5-5": [1_000_000, 128_000, 4, 0.2, 20],
  "claude-fable-5": [1_000_000, 128_000, 10, 1, 50],
  "claude-fable-5-1": [1_000_000, 128_000, 10, 0.25, 50],
  "claude-fable-5-2": [1_000_000, 128_000, 8, 0.2, 40],
  "gemini-2.5-flash": [1_048_576, 65_536, 0.3, 0.03, 2.5],
  "gemini-2.5-flash-lite": [1_048_576, 65_536, 0.1, 0.01, 0.4],
  "gemini-2.5-pro": [1_048_576, 65_536, 1.25, 0.125, 10],
  "gemini-3.1-pro-preview": [1_048_576, 65_536, 2, 0.2, 12],
  "gemini-3.5-flash": [1_048_576, 65_536, 1.5, 0.15, 9],
  "gemini-3.5-flash-lite": [1_048_576, 65_536, 0.3, 0.03, 2.5],
  "gemini-3.8-flash": [1_048_576, 65_536, 0.75, 0.075, 3.75],
  "deepseek-chat": [131_072, 8_192, 0.28, 0.028, 0.42],
  "deepseek-reasoner": [131_072, 65_536, 0.28, 0.028, 0.42],
};

const WITHOUT_VISION = /^(o3-mini|deepseek-)/;
/** Suffixes that name the same model, at the same price. */
const SAME_MODEL_SUFFIX = /^(-codex(-max)?)?(-latest|-\d{8}|-\d{4}-\d\d-\d\d)?$/;
const CACHE_WRITE_MARKUP = 1.25;

/** The limits come from the longest listed prefix of the name. Null if there is none. */
export function catalogFacts(model: string): ModelFacts | null {
  const bare = model.slice(model.lastIndexOf("/") + 1).toLowerCase();
  const name = bare.startsWith("claude-") ? bare.replaceAll(".", "-") : bare;
  const [prefix = ""] = Object.keys(ROWS)
    .filter((key) => name.startsWith(key))
    .sort((a, b) => b.length - a.length);
  const row = ROWS[prefix];
  if (!row) return null;
  const [contextWindow, outputLimit, input, cachedInput, output] = row;
  const isPriced = input !== undefined && output !== undefined && SAME_MODEL_SUFFIX.test(name.slice(prefix.length));
  const cacheWrite = name.startsWith("claude-") ? (input ?? 0) * CACHE_WRITE_MARKUP : undefined;
  const price = isPriced ? { input, cachedInput, cacheWrite, output } : undefined;
  return { contextWindow, outputLimit, supportsVision: !WITHOUT_VISION.test(name), price };
}
