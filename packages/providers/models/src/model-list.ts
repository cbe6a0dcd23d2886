import type { Config } from "@codex/config";
import type { Model } from "@codex/protocol";
import { catalogFacts, currentModels, isRetired, listedFacts } from "./catalog/catalog.ts";
import { fittedEffort, PLAIN_EFFORTS } from "./efforts.ts";
import type { ProviderEnvironment } from "./endpoint.ts";
import { readModelName } from "./model-names.ts";
import { accountSection } from "./profile.ts";
import { type Provider, resolveProvider } from "./providers.ts";
import { chooseModel, evidentModel, isLocalProvider, type RequestedModel, usualModel } from "./router.ts";
import { servedModels } from "./served-models.ts";
import { modelTraits } from "./traits.ts";

const NOT_FOR_CHAT = /embed|rerank|whisper|dall-e|moderation|transcribe|realtime|\b(tts|audio|image|sora)\b/i;

export function isChatModel(id: string): boolean {
  return !NOT_FOR_CHAT.test(id);
}

const EFFORTS: Record<string, string> = {
  none: "Does not think before it answers",
  minimal: "Hardly thinks",
  low: "Thinks briefly, and answers soonest",
  medium: "Thinks enough for most tasks",
  high: "Thinks longer, for hard tasks",
  xhigh: "Thinks much longer, and costs more",
  max: "Thinks longest, and costs the most",
};

function describeModel(id: string, provider: Provider, isDefault: boolean, environment: ProviderEnvironment): Model {
  const traits = modelTraits(id, provider);
  const facts = catalogFacts(provider.catalogSection, id, environment.codexHome) ?? {};
  const { contextWindow, price, supportsVision = traits.supportsVision } = facts;
  const efforts = traits.acceptsReasoning ? (facts.efforts ?? PLAIN_EFFORTS) : [];
  const served = listedFacts(accountSection(provider, environment), id, environment.codexHome);
  const retirement = served?.retirement;
  return {
    id,
    model: id,
    displayName: id,
    description: [
      provider.name,
      contextWindow && `${Math.round(contextWindow / 1000)}K context`,
      price && `$${price.input} in, $${price.output} out`,
      retirement && `${isRetired(served) ? "retired" : "retires"} on ${retirement.date}`,
    ]
      .filter(Boolean)
      .join(", "),
    contextWindow: contextWindow ?? null,
    price: price ? { input: price.input, output: price.output } : null,
    hidden: !isDefault && (NOT_FOR_CHAT.test(id) || isRetired(served)),
    isDefault,
    supportedReasoningEfforts: efforts.map((effort) => ({
      reasoningEffort: effort,
      description: EFFORTS[effort] ?? "",
    })),
    defaultReasoningEffort: fittedEffort("medium", efforts) ?? "none",
    inputModalities: supportsVision ? ["text", "image"] : ["text"],
    supportsPersonality: false,
    additionalSpeedTiers: [],
    serviceTiers: [],
    upgrade: retirement?.successor ?? null,
  };
}

/** A server that speaks OpenAI's own API and lists nothing is most likely a gateway to it. */
async function offeredModels(provider: Provider, environment: ProviderEnvironment): Promise<string[]> {
  if (provider.baseUrl === "") return [];
  const served = await servedModels(provider, environment);
  if (served?.length) return served.toSorted();
  const isGateway = provider.wire === "responses" && !isLocalProvider(provider.id);
  const section = accountSection(provider, environment) ?? (isGateway ? "openai" : undefined);
  return currentModels(section, environment.codexHome).filter((name) => !/\d{4}-?\d\d-?\d\d$/.test(name));
}

/** A hosted provider that has no default model can still be listed. */
async function listedChoice(
  requested: RequestedModel,
  config: Config,
  environment: ProviderEnvironment,
): Promise<{ provider: Provider; model: string | undefined }> {
  const { providerId, model } = requested;
  if (providerId === undefined || isLocalProvider(providerId)) return chooseModel(requested, config, environment);
  const provider = resolveProvider(providerId, config, environment.env);
  if (provider.baseUrl === "") return chooseModel(requested, config, environment);
  return { provider, model: model ?? usualModel(provider, environment.codexHome) };
}

/**
 * The models of a provider, by default of the one that a new thread would get. The default model comes first.
 * For the configured provider, the default is the configured model. None is marked where a thread would have to name one.
 */
export async function listModels(
  asked: string | null,
  config: Config,
  environment: ProviderEnvironment,
): Promise<Model[]> {
  const named =
    config.model === undefined ? null : readModelName(config.model, config.model_provider, config, environment.env);
  const configuredProvider = named?.providerId ?? config.model_provider;
  const configured = asked === null || asked === (configuredProvider ?? "openai") ? named?.model : undefined;
  const requested = { providerId: asked ?? configuredProvider, model: configured, cwd: process.cwd() };
  const { provider, model } = await listedChoice(requested, config, environment);
  const offered = await offeredModels(provider, environment);
  const isOffered = configured !== undefined || offered.includes(model ?? "");
  const usual = isOffered ? model : (offered.find(isChatModel) ?? model);
  const first = model === undefined ? evidentModel(offered, environment.codexHome) : usual;
  return [...new Set([...(first === undefined ? [] : [first]), ...offered])].map((id) =>
    describeModel(id, provider, id === first, environment),
  );
}
