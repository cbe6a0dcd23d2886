// Which credentials a client is told of.
import { type ApiKey, OPENAI_KEY_VARIABLES, optionalApiKey, signInOf } from "@codex/auth";
import type { Config } from "@codex/config";
import type { Services } from "@codex/core";
import { defaultProviderId, keySource, OPENROUTER_PROVIDER, providerEntry } from "@codex/models";
import { type NotificationParams, PLAN_TYPES, UserError } from "@codex/protocol";
import type { Call } from "../handler.ts";

export interface AccountState {
  providerId: string;
  key: ApiKey | null;
  requiresOpenaiAuth: boolean;
}

/** Credentials that cannot be used count as none, so that a client offers to log in. */
function currentKey(providerId: string, config: Config, { services, connection }: Call): ApiKey | null {
  try {
    return optionalApiKey(keySource(providerId, config, services.env), services);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    connection.warnOnce(error.message);
    return null;
  }
}

/** Of the provider that a new thread would get. Another provider's plain key is no account to Codex CLI's clients. */
export async function accountState(config: Config, call: Call): Promise<AccountState> {
  const providerId = await defaultProviderId(config, call.services);
  const source = keySource(providerId, config, call.services.env);
  const { requiresOpenaiAuth } = source;
  const key = requiresOpenaiAuth || source.oauth ? currentKey(providerId, config, call) : null;
  return { providerId, key, requiresOpenaiAuth };
}

export function planOf(key: ApiKey | null): (typeof PLAN_TYPES)[number] {
  const signIn = signInOf(key);
  return PLAN_TYPES.find((plan) => signIn?.type === "chatgpt" && plan === signIn.planType) ?? "unknown";
}

export function authModeOf(key: ApiKey | null): NotificationParams<"account/updated">["authMode"] {
  return key && (signInOf(key) ? "chatgpt" : "apikey");
}

/** The provider that a sign-in or a logout is for, where the client names none. */
export function signInProvider(config: Config): string {
  const id = config.model_provider;
  return id !== undefined && (config.model_providers?.[id]?.oauth ?? id === OPENROUTER_PROVIDER) ? id : "openai";
}

/** The variable or config key whose key is sent whatever is stored. */
export function keyOverride(providerId: string, config: Config, { env }: Services): string | null {
  const entry = providerEntry(providerId, config, env);
  if (entry.env_key && env[entry.env_key]?.trim()) return entry.env_key;
  if (entry.experimental_bearer_token) return "experimental_bearer_token";
  if (providerId !== "openai") return null;
  return OPENAI_KEY_VARIABLES.find((variable) => env[variable]?.trim()) ?? null;
}

export function announceAccount(changedProvider: string, config: Config, call: Call): void {
  const key = currentKey(signInProvider(config), config, call);
  const params = { authMode: authModeOf(key), planType: signInOf(key) && planOf(key) };
  call.subscriptions.broadcast({ method: "account/updated", params });
  const override = keyOverride(changedProvider, config, call.services);
  if (!override) return;
  const message = `${override} is set, and its key is used whatever is stored. Unset it to change that.`;
  call.connection.notify({ method: "warning", params: { threadId: null, message } });
}
