// What a model's name says about its provider.
import { findApiKey, hasOwnAccount } from "@codex/auth";
import type { Config } from "@codex/config";
import type { ProviderEnvironment } from "./endpoint.ts";
import { providerIds, resolveProvider } from "./providers.ts";

/** These providers' model names contain slashes, as in `openai/gpt-oss-20b`. */
const GATEWAYS = ["openrouter", "ollama", "lmstudio", "embedded", "oss"];
const NEVER_A_PUBLISHER = ["openrouter", "ollama", "lmstudio", "embedded", "fake"];
const KEYED_PROVIDERS = ["openai", "anthropic", "gemini", "openrouter"];
const MODEL_VENDORS: [RegExp, string][] = [
  [/^claude-/, "anthropic"],
  [/^gemini-/, "gemini"],
];

export interface NamedModel {
  /** Unset where the name does not choose one. */
  providerId?: string;
  model: string;
}

/**
 * Resolves an alias, and splits `provider/model`. On a gateway or a provider of the user's own, `anthropic/…` may be
 * that provider's name for the model, and the conversation must not go elsewhere by mistake. There a prefix counts
 * only if it is a provider in the config.
 */
export function readModelName(name: string, currentProviderId: string | undefined, config: Config): NamedModel {
  const alias =
    config.model_aliases && Object.hasOwn(config.model_aliases, name) ? config.model_aliases[name] : undefined;
  const [, prefix = "", rest = ""] = /^([^/]+)\/(.+)$/s.exec(alias ?? name) ?? [];
  if (!providerIds(config).includes(prefix)) return { model: alias ?? name };
  const isOwn = (id: string): boolean => Object.hasOwn(config.model_providers ?? {}, id);
  const mayBeItsName =
    currentProviderId !== undefined && (GATEWAYS.includes(currentProviderId) || isOwn(currentProviderId));
  const isCertain = alias !== undefined || isOwn(prefix) || NEVER_A_PUBLISHER.includes(prefix);
  return mayBeItsName && !isCertain ? { model: name } : { providerId: prefix, model: rest };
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
    const vendor = MODEL_VENDORS.find(([pattern]) => pattern.test(model))?.[1];
    return vendor && !config.openai_base_url && !environment.env.OPENAI_BASE_URL ? vendor : "openai";
  }
  const withStoredKey = KEYED_PROVIDERS.find((id) => hasKey(id, config, { ...environment, env: {} }));
  return withStoredKey ?? KEYED_PROVIDERS.find((id) => hasKey(id, config, environment));
}
