// What a model's name says about its provider.
import { findApiKey, hasOwnAccount } from "@codex/auth";
import type { Config } from "@codex/config";
import type { ProviderEnvironment } from "./endpoint.ts";
import { presets } from "./presets.ts";
import { providerIds, resolveProvider } from "./providers.ts";

/** These providers' model names contain slashes, as in `openai/gpt-oss-20b`. */
const GATEWAYS = ["openrouter", "ollama", "lmstudio", "embedded", "oss"];
const NEVER_A_PUBLISHER = ["openrouter", "ollama", "lmstudio", "embedded", "fake"];
const KEYED_PROVIDERS = ["openai", "anthropic", "gemini", "openrouter", ...Object.keys(presets({}))];
const MODEL_VENDORS: [RegExp, string][] = [
  [/^claude-/, "anthropic"],
  [/^gemini-/, "gemini"],
];
/** These models are also served by others and on local servers, so the name counts only if the maker's key is there. */
const OPEN_MODEL_VENDORS: [RegExp, string][] = [
  [/^deepseek-/, "deepseek"],
  [/^grok-/, "xai"],
  [/^(mi(ni)?|code|dev|magi)stral-/, "mistral"],
  [/^kimi-/, "moonshot"],
  [/^glm-/, "zai"],
  [/^MiniMax-/, "minimax"],
];

export interface NamedModel {
  /** Unset where the name does not choose one. */
  providerId?: string;
  model: string;
}

function hasOwnOpenaiAddress(config: Config, env: NodeJS.ProcessEnv): boolean {
  return Boolean(config.openai_base_url ?? env.OPENAI_BASE_URL);
}

/**
 * Resolves an alias, and splits `provider/model`. On a gateway or a provider of the user's own, `anthropic/…` may be
 * that provider's name for the model, and the conversation must not go elsewhere by mistake. There a prefix counts
 * only if it is a provider in the config. Gateways use the presets' ids most of all, as in `deepseek/…`, so those do not
 * count in an alias either, nor where OpenAI's address has been set to a gateway's.
 */
export function readModelName(
  name: string,
  currentProviderId: string | undefined,
  config: Config,
  env: NodeJS.ProcessEnv,
): NamedModel {
  const alias =
    config.model_aliases && Object.hasOwn(config.model_aliases, name) ? config.model_aliases[name] : undefined;
  const [, prefix = "", rest = ""] = /^([^/]+)\/(.+)$/s.exec(alias ?? name) ?? [];
  if (!providerIds(config).includes(prefix)) return { model: alias ?? name };
  const isOwn = (id: string): boolean => Object.hasOwn(config.model_providers ?? {}, id);
  const isGateway = (id: string): boolean => GATEWAYS.includes(id) || presets({})[id]?.isGateway === true;
  const isPreset = Object.hasOwn(presets({}), prefix);
  const isOpenaiMoved = (currentProviderId ?? "openai") === "openai" && hasOwnOpenaiAddress(config, env);
  const mayBeItsName =
    (isPreset && isOpenaiMoved) ||
    (currentProviderId !== undefined && (isGateway(currentProviderId) || isOwn(currentProviderId)));
  const isCertain = (alias !== undefined && !isPreset) || isOwn(prefix) || NEVER_A_PUBLISHER.includes(prefix);
  return mayBeItsName && !isCertain ? { model: alias ?? name } : { providerId: prefix, model: rest };
}

export function hasKey(id: string, config: Config, { codexHome, env }: ProviderEnvironment): boolean {
  if (config.model_providers?.[id]?.auth) return true;
  try {
    return hasOwnAccount(id, codexHome) || findApiKey(resolveProvider(id, config, env), codexHome, env) !== null;
  } catch {
    return false;
  }
}

/** The provider for a user who has set none: one with stored credentials, else one whose key variable is set. */
export function keyedProvider(
  model: string | undefined,
  config: Config,
  environment: ProviderEnvironment,
): string | undefined {
  if (model !== undefined) {
    const [, vendor] =
      MODEL_VENDORS.find(([pattern]) => pattern.test(model)) ??
      OPEN_MODEL_VENDORS.find(([pattern, id]) => pattern.test(model) && hasKey(id, config, environment)) ??
      [];
    return vendor && !hasOwnOpenaiAddress(config, environment.env) ? vendor : "openai";
  }
  const withStoredKey = KEYED_PROVIDERS.find((id) => hasKey(id, config, { ...environment, env: {} }));
  return withStoredKey ?? KEYED_PROVIDERS.find((id) => hasKey(id, config, environment));
}
