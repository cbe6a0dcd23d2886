import { optionalApiKey, signInOf } from "@codex/auth";
import type { Config } from "@codex/config";
import { adviceOn, tryOr } from "@codex/protocol";
import { catalogFacts, isRetired, listedFacts } from "./catalog/catalog.ts";
import type { Price } from "./catalog/format.ts";
import type { ProviderEnvironment } from "./endpoint.ts";
import type { ModelConnection, Tuning } from "./model.ts";
import type { Provider } from "./providers.ts";
import type { ModelChoice } from "./router.ts";
import { type ModelTraits, modelTraits } from "./traits.ts";

export interface ModelProfile {
  contextWindow: number;
  outputLimit: number;
  supportsVision: boolean;
  price: Price | null;
  /** The reasoning efforts that it takes. Null if they are unknown. */
  efforts: string[] | null;
  /** For the user, if the provider has retired the model or soon will. */
  retirementWarning: string | null;
  /** Where the window comes from. */
  source: "config" | "catalog" | "server" | "guess";
  traits: ModelTraits;
  /** Set only by the user. */
  tuning: Tuning;
}

const GUESS = { contextWindow: 65_536, outputLimit: 8192 };
const RETIREMENT_NOTICE_MS = 30 * 86_400_000;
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

/** The catalog's section for what this user is served. A ChatGPT sign-in has other models than OpenAI's API. */
export function accountSection(provider: Provider, environment: ProviderEnvironment): string | undefined {
  const key = provider.requiresOpenaiAuth ? tryOr(() => optionalApiKey(provider, environment), null) : null;
  return signInOf(key)?.type === "chatgpt" ? "chatgpt" : provider.catalogSection;
}

function retirementWarning({ provider, model }: ModelChoice, environment: ProviderEnvironment): string | null {
  const section = accountSection(provider, environment);
  const facts = listedFacts(section, model, environment.codexHome);
  if (!facts?.retirement || Date.parse(facts.retirement.date) - Date.now() > RETIREMENT_NOTICE_MS) return null;
  const { date, successor } = facts.retirement;
  const what = `${model}${section === "chatgpt" ? " for ChatGPT sign-ins" : ""}`;
  const advice = successor ? `Its successor is ${successor}.` : adviceOn("otherModels");
  return `${provider.name} ${isRetired(facts) ? "retired" : "will retire"} ${what} on ${date}. ${advice}`;
}

/** From `[models.<id>]`, else the catalog, else the server, else a cautious guess. */
export async function modelProfile(
  choice: ModelChoice,
  config: Config,
  connection: Pick<ModelConnection, "probe">,
  environment: ProviderEnvironment,
): Promise<ModelProfile> {
  const { provider, model } = choice;
  const own = modelConfig(choice, config);
  const ownWindow = configuredWindow(choice, config);
  const listed = runsLocally(provider) ? null : catalogFacts(provider.catalogSection, model, environment.codexHome);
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
    efforts: traits.acceptsReasoning ? (known.efforts ?? null) : [],
    retirementWarning: retirementWarning(choice, environment),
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
