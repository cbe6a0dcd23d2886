import type { Config } from "@codex/config";
import type { TokenUsage } from "@codex/protocol";
import { type ModelTraits, modelTraits } from "./catalog.ts";
import { catalogFacts } from "./catalog-facts.ts";
import type { ModelConnection, Price, Tuning } from "./model.ts";
import type { Provider } from "./providers.ts";
import type { ModelChoice } from "./router.ts";

export interface ModelProfile {
  contextWindow: number;
  outputLimit: number;
  supportsVision: boolean;
  price: Price | null;
  /** Where the window comes from. */
  source: "config" | "catalog" | "server" | "guess";
  traits: ModelTraits;
  /** Set only by the user. */
  tuning: Tuning;
}

const GUESS = { contextWindow: 65_536, outputLimit: 8192 };
const FREE: Price = { input: 0, output: 0 };

function runsLocally({ id, wire }: Provider): boolean {
  return wire === "embedded" || wire === "fake" || wire === "ollama" || id === "lmstudio";
}

type ModelConfig = NonNullable<Config["models"]>[string];

function modelConfig({ provider, model }: ModelChoice, config: Config): ModelConfig {
  return config.models?.[`${provider.id}/${model}`] ?? config.models?.[model] ?? {};
}

/** The window that the user has set for this model, or else for all. */
export function configuredWindow(choice: ModelChoice, config: Config): number | undefined {
  return modelConfig(choice, config).context_window ?? config.model_context_window;
}

/** From `[models.<id>]`, else the catalog, else the server, else a cautious guess. */
export async function modelProfile(
  choice: ModelChoice,
  config: Config,
  connection: Pick<ModelConnection, "probe">,
): Promise<ModelProfile> {
  const { provider, model } = choice;
  const own = modelConfig(choice, config);
  const ownWindow = configuredWindow(choice, config);
  const listed = runsLocally(provider) ? null : catalogFacts(model);
  const known = listed ?? (ownWindow ? null : await connection.probe?.(model)) ?? {};
  const contextWindow = ownWindow || (known.contextWindow ?? GUESS.contextWindow);
  const ownPrice = own.price && {
    ...own.price,
    cachedInput: own.price.cached_input,
    cacheWrite: own.price.cache_write,
  };
  const traits = modelTraits(model, provider);
  const knownSource = listed ? "catalog" : "server";
  const fallbackSource = known.contextWindow ? knownSource : "guess";
  return {
    contextWindow,
    outputLimit: own.output_limit ?? known.outputLimit ?? GUESS.outputLimit,
    supportsVision: own.supports_vision ?? known.supportsVision ?? traits.supportsVision,
    price: ownPrice ?? known.price ?? (runsLocally(provider) ? FREE : null),
    source: ownWindow ? "config" : fallbackSource,
    traits,
    tuning: {
      maxOutputTokens: own.output_limit,
      temperature: own.temperature,
      topP: own.top_p,
      extraParams: own.extra_params,
    },
  };
}

/** The part of the window that is kept for the reply. */
export function replyReserve({ contextWindow, outputLimit, tuning }: ModelProfile): number {
  const most = tuning.maxOutputTokens ? contextWindow / 2 : Math.min(contextWindow / 4, 32_000);
  return Math.floor(Math.min(outputLimit, most));
}

/** In US dollars. */
export function costOf(usage: TokenUsage, { input, cachedInput = input, cacheWrite = input, output }: Price): number {
  const fresh = Math.max(0, usage.inputTokens - usage.cachedInputTokens - usage.cacheWriteInputTokens);
  return (
    (fresh * input +
      usage.cachedInputTokens * cachedInput +
      usage.cacheWriteInputTokens * cacheWrite +
      usage.outputTokens * output) /
    1e6
  );
}
