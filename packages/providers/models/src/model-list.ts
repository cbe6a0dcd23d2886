import type { Config } from "@codex/config";
import type { Model } from "@codex/protocol";
import { modelTraits, OPENAI_MODELS } from "./catalog.ts";
import type { ProviderEnvironment } from "./endpoint.ts";
import { catalogFacts } from "./catalog-facts.ts";
import { readModelName } from "./model-names.ts";
import type { Provider } from "./providers.ts";
import { chooseModel, isLocalProvider } from "./router.ts";
import { servedModels } from "./served-models.ts";

const NOT_FOR_CHAT = /embed|rerank|whisper|dall-e|moderation|transcribe|realtime|\b(tts|audio|image|sora)\b/i;

const EFFORTS: Record<string, string> = {
  low: "Thinks briefly, and answers soonest",
  medium: "Thinks enough for most tasks",
  high: "Thinks longer, for hard tasks",
  xhigh: "Thinks longest, and costs the most",
};

function describeModel(id: string, provider: Provider, isDefault: boolean): Model {
  const traits = modelTraits(id, provider);
  const { contextWindow, price, supportsVision = traits.supportsVision } = catalogFacts(id) ?? {};
  const efforts = traits.acceptsReasoning ? traits.reasoningEfforts : [];
  return {
    id,
    model: id,
    displayName: id,
    description: [
      provider.name,
      contextWindow && `${Math.round(contextWindow / 1000)}K context`,
      price && `$${price.input} in, $${price.output} out`,
    ]
      .filter(Boolean)
      .join(", "),
    contextWindow: contextWindow ?? null,
    price: price ? { input: price.input, output: price.output } : null,
    hidden: !isDefault && NOT_FOR_CHAT.test(id),
    isDefault,
    supportedReasoningEfforts: efforts.map((effort) => ({
      reasoningEffort: effort,
      description: EFFORTS[effort] ?? "",
    })),
    defaultReasoningEffort: efforts.length > 0 ? "medium" : "none",
    inputModalities: supportsVision ? ["text", "image"] : ["text"],
    supportsPersonality: false,
    additionalSpeedTiers: [],
    serviceTiers: [],
    upgrade: null,
  };
}

/** A server that speaks OpenAI's own API and lists nothing is most likely a gateway to it. */
async function offeredModels(provider: Provider, environment: ProviderEnvironment): Promise<string[]> {
  if (provider.baseUrl === "") return [];
  const served = await servedModels(provider, environment);
  if (served?.length) return served.toSorted();
  return provider.wire === "responses" && !isLocalProvider(provider.id) ? OPENAI_MODELS : [];
}

/**
 * The models of a provider, by default of the one that a new thread would get. The default model comes first.
 * For the configured provider, the default is the configured model.
 */
export async function listModels(
  asked: string | null,
  config: Config,
  environment: ProviderEnvironment,
): Promise<Model[]> {
  const named = config.model === undefined ? null : readModelName(config.model, config.model_provider, config);
  const configuredProvider = named?.providerId ?? config.model_provider;
  const configured = asked === null || asked === (configuredProvider ?? "openai") ? named?.model : undefined;
  const requested = { providerId: asked ?? configuredProvider, model: configured, cwd: process.cwd() };
  const { provider, model } = await chooseModel(requested, config, environment);
  const offered = await offeredModels(provider, environment);
  const isOffered = configured !== undefined || offered.includes(model);
  const first = isOffered ? model : (offered.find((id) => !NOT_FOR_CHAT.test(id)) ?? model);
  return [...new Set([first, ...offered])].map((id) => describeModel(id, provider, id === first));
}
