// Makes the catalog from LiteLLM's public list of models.
import { type Infer, isRecord, lazy, UserError } from "@codex/protocol";
import * as z from "zod";
import type { Catalog, ModelFacts, Price, Rates } from "./format.ts";

const CREDIT = "LiteLLM's model_prices_and_context_window.json (MIT licence, github.com/BerriAI/litellm)";
/** A retired model stays listed for this long, so that its users are told what replaces it. */
const KEPT_AFTER_RETIREMENT_MS = 365 * 86_400_000;

interface Section {
  /** LiteLLM's name for the provider. */
  provider: string;
  /** The keys to take. The first group is the model's name at the provider. */
  keys: RegExp;
  /** The key of the default model. Most are aliases, which LiteLLM moves to each new version. */
  preferred?: string;
}

/** By our name for the provider. `chatgpt` is what a ChatGPT sign-in is served. */
const SECTIONS: Record<string, Section> = {
  openai: {
    provider: "openai",
    keys: /^((?:gpt-[4-9d]|o\d|codex-)(?!.*(?:audio|search)).*)/,
    preferred: "gpt-sol-latest",
  },
  chatgpt: { provider: "chatgpt", keys: /^chatgpt\/(.+)/ },
  anthropic: { provider: "anthropic", keys: /^(claude-.+)/, preferred: "claude-sonnet-latest" },
  bedrock: {
    provider: "bedrock_converse",
    keys: /^((?:global|us|eu)\.anthropic\.claude-.+)/,
    preferred: "bedrock/claude-sonnet-latest",
  },
  vertex: {
    provider: "vertex_ai-anthropic_models",
    keys: /^vertex_ai\/(claude-[^@]+)$/,
    preferred: "vertex_ai/claude-sonnet-latest",
  },
  gemini: { provider: "gemini", keys: /^gemini\/(gemini-(?:[2-9]|flash|pro).*)/, preferred: "gemini/gemini-3.8-flash" },
  deepseek: { provider: "deepseek", keys: /^deepseek\/(.+)/, preferred: "deepseek/deepseek-pro-latest" },
  xai: { provider: "xai", keys: /^xai\/((?!.*(?:beta|multi-agent)).+)/, preferred: "xai/grok-latest" },
  mistral: { provider: "mistral", keys: /^mistral\/(.+)/, preferred: "mistral/mistral-large-latest" },
  groq: { provider: "groq", keys: /^groq\/(.+)/, preferred: "groq/openai/gpt-oss-120b" },
  cerebras: { provider: "cerebras", keys: /^cerebras\/(.+)/, preferred: "cerebras/gpt-oss-120b" },
  together: { provider: "together_ai", keys: /^together_ai\/(.+\/.+)/, preferred: "together_ai/kimi-latest" },
  fireworks: {
    provider: "fireworks_ai",
    keys: /^fireworks_ai\/(accounts\/fireworks\/models\/.+)/,
    preferred: "fireworks_ai/kimi-latest",
  },
  moonshot: { provider: "moonshot", keys: /^moonshot\/(.+)/, preferred: "moonshot/kimi-latest" },
  zai: { provider: "zai", keys: /^zai\/(.+)/, preferred: "zai/glm-latest" },
  minimax: { provider: "minimax", keys: /^minimax\/(.+)/, preferred: "minimax/minimax-latest" },
};

const Entry = lazy(() => {
  const count = z.number().positive().optional().catch(undefined);
  const text = z.string().optional().catch(undefined);
  return z.looseObject({
    litellm_provider: text,
    mode: text,
    alias_of: text,
    successor_model: text,
    deprecation_date: z.iso.date().optional().catch(undefined),
    max_input_tokens: count,
    max_output_tokens: count,
    reasoning_effort_levels: z.array(z.string()).optional().catch(undefined),
  });
});
type Entry = Infer<typeof Entry>;

function ratesOf(entry: Entry, suffix: string): Rates | undefined {
  const perMillion = (key: string): number | undefined => {
    const cost = entry[key + suffix];
    return typeof cost === "number" && cost >= 0 ? Number((cost * 1e6).toPrecision(6)) : undefined;
  };
  const [input, output] = [perMillion("input_cost_per_token"), perMillion("output_cost_per_token")];
  if (input === undefined || output === undefined) return undefined;
  const cachedInput = perMillion("cache_read_input_token_cost");
  return { input, cachedInput, cacheWrite: perMillion("cache_creation_input_token_cost") || undefined, output };
}

function priceOf(entry: Entry): Price | undefined {
  const base = ratesOf(entry, "");
  if (!base) return undefined;
  const tiers = Object.keys(entry).flatMap((key) => {
    const [, suffix, thousands] = /^input_cost_per_token(_above_(\d+)k_tokens)$/.exec(key) ?? [];
    const rates = suffix && ratesOf(entry, suffix);
    return rates ? [{ above: Number(thousands) * 1000, ...rates }] : [];
  });
  const factors = ["priority", "flex"].flatMap((name): [string, number][] => {
    const rates = ratesOf(entry, `_${name}`);
    return rates && base.input > 0 ? [[name, Number((rates.input / base.input).toFixed(2))]] : [];
  });
  return {
    ...base,
    ...(tiers.length > 0 && { tiers: tiers.sort((a, b) => a.above - b.above) }),
    ...(factors.length > 0 && { serviceTiers: Object.fromEntries(factors) }),
  };
}

function effortsOf(entry: Entry, name: string): string[] {
  if (entry.reasoning_effort_levels) return entry.reasoning_effort_levels;
  if (!entry.supports_reasoning) return [];
  const isTaken = (effort: string): boolean => {
    // Claude has a switch for thinking, where others have the effort `none`.
    if (effort === "none" && name.includes("claude")) return !entry.thinking_always_on;
    return Boolean(entry[`supports_${effort}_reasoning_effort`] ?? ["low", "medium", "high"].includes(effort));
  };
  return ["none", "minimal", "low", "medium", "high", "xhigh", "max"].filter(isTaken);
}

function factsOf(entry: Entry, name: string, { keys }: Section): ModelFacts {
  const { deprecation_date: date, successor_model: successor } = entry;
  return {
    contextWindow: entry.max_input_tokens,
    outputLimit: entry.max_output_tokens,
    supportsVision: entry.supports_vision === true,
    price: priceOf(entry),
    efforts: effortsOf(entry, name),
    retirement: date ? { date, successor: keys.exec(successor ?? "")?.[1] } : undefined,
  };
}

function modelsOf(section: Section, entries: Map<string, Entry>, today: string): Record<string, ModelFacts> {
  const rows = [...entries].flatMap(([key, entry]): [string, ModelFacts][] => {
    const name = section.keys.exec(key)?.[1];
    const isAgentModel = ["chat", "responses"].includes(entry.mode ?? "") && entry.supports_function_calling === true;
    const isLongGone = Date.parse(today) - Date.parse(entry.deprecation_date ?? today) > KEPT_AFTER_RETIREMENT_MS;
    const isWanted = entry.litellm_provider === section.provider && isAgentModel && !isLongGone;
    return name && isWanted ? [[name, factsOf(entry, name, section)]] : [];
  });
  return Object.fromEntries(rows.sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** `today` is a date such as 2026-12-31. Throws a `UserError` if `list` is not LiteLLM's list. */
export function catalogFromLiteLlm(list: unknown, today: string): Catalog {
  const parsed = Object.entries(isRecord(list) ? list : {}).map(([key, value]) => [key, Entry().safeParse(value).data]);
  const entries = new Map(parsed.filter((pair): pair is [string, Entry] => pair[1] !== undefined));
  const catalog: Catalog = { version: 1, source: CREDIT, date: today, defaults: {}, models: {} };
  for (const [id, section] of Object.entries(SECTIONS)) {
    const models = modelsOf(section, entries, today);
    if (Object.keys(models).length > 0) catalog.models[id] = models;
    const { preferred = "" } = section;
    const name = section.keys.exec(entries.get(preferred)?.alias_of ?? preferred)?.[1];
    if (name && models[name]) catalog.defaults[id] = name;
  }
  if (Object.keys(catalog.models).length === 0) throw new UserError("It is not LiteLLM's list of models.");
  return catalog;
}
