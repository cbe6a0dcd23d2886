import { type KeySource, OPENAI_KEY_VARIABLES, type TokenCommand } from "@codex/auth";
import type { Config, ProviderConfig } from "@codex/config";
import { UserError } from "@codex/protocol";
import { withProfileRegion } from "./aws-region.ts";
import { type Cloud, type Preset, presets } from "./presets.ts";
import type { Quirk } from "./quirks.ts";

export interface Provider extends KeySource {
  wire: "responses" | "chat" | "anthropic" | "gemini" | "ollama" | "embedded" | "fake";
  baseUrl: string;
  headers: Record<string, string>;
  /** Header names, each with the variable that holds its value. */
  envHeaders: Record<string, string>;
  query: Record<string, string>;
  requestMaxRetries: number;
  streamMaxRetries: number;
  /** The user has set one of the two. */
  hasRetryLimit: boolean;
  idleTimeoutMs: number;
  supportsWebSockets: boolean;
  webSocketConnectTimeoutMs: number;
  /** Set for a hosted service that we know: by its id, or by its address under an id of the user's. */
  catalogSection?: string;
  quirks: Quirk[];
  sessionHeader?: string;
  cloud?: Cloud;
}

export const OPENAI_BASE_URL = "https://api.openai.com/v1";
export const OPENAI_PROVIDER = "openai";
export const EMBEDDED_PROVIDER = "embedded";
export const OPENROUTER_PROVIDER = "openrouter";
export const FAKE_PROVIDER = "fake";

function localServerUrl(env: NodeJS.ProcessEnv, port: number): string {
  return env.CODEX_OSS_BASE_URL || `http://localhost:${env.CODEX_OSS_PORT || port}/v1`;
}

/**
 * A table with a name and an address defines a whole provider, as it does in Codex CLI. So does one that names
 * a wire at another host, which must not get the preset's key, or a wire that the cloud's SDK does not speak.
 */
function definesProvider({ name, base_url: url, wire_api: wire }: ProviderConfig, preset: Preset): boolean {
  if (!url) return false;
  const isSameHost = URL.canParse(url) && new URL(url).host === new URL(preset.config.base_url).host;
  return Boolean(name) || (wire !== undefined && (preset.cloud ? wire !== "anthropic" : !isSameHost));
}

function usablePresets(config: Config, env: NodeJS.ProcessEnv): [string, Preset][] {
  return Object.entries(presets(env)).filter(
    ([id, preset]) => !definesProvider(config.model_providers?.[id] ?? {}, preset),
  );
}

function builtInProviders(config: Config, env: NodeJS.ProcessEnv): Record<string, ProviderConfig> {
  return {
    openai: {
      name: "OpenAI",
      base_url: config.openai_base_url ?? (env.OPENAI_BASE_URL || OPENAI_BASE_URL),
      requires_openai_auth: true,
      supports_websockets: true,
      env_http_headers: { "OpenAI-Organization": "OPENAI_ORGANIZATION", "OpenAI-Project": "OPENAI_PROJECT" },
    },
    anthropic: {
      name: "Anthropic",
      base_url: "https://api.anthropic.com/v1",
      wire_api: "anthropic",
      env_key: "ANTHROPIC_API_KEY",
    },
    gemini: {
      name: "Gemini",
      base_url: "https://generativelanguage.googleapis.com/v1beta",
      // Google serves Chat Completions under this path.
      wire_api: /\/openai\/?$/.test(config.model_providers?.gemini?.base_url ?? "") ? "chat" : "gemini",
      env_key: "GEMINI_API_KEY",
    },
    openrouter: {
      name: "OpenRouter",
      base_url: "https://openrouter.ai/api/v1",
      wire_api: "chat",
      env_key: "OPENROUTER_API_KEY",
    },
    azure: {
      name: "Azure OpenAI",
      base_url: env.AZURE_OPENAI_ENDPOINT?.replace(/(\/openai(\/v1)?)?\/*$/, "/openai/v1"),
      env_key: "AZURE_OPENAI_API_KEY",
    },
    ...Object.fromEntries(usablePresets(config, env).map(([id, preset]) => [id, preset.config])),
    ollama: { name: "Ollama", base_url: localServerUrl(env, 11434), wire_api: "ollama" },
    lmstudio: { name: "LM Studio", base_url: localServerUrl(env, 1234), wire_api: "chat" },
    [EMBEDDED_PROVIDER]: { name: "The embedded model" },
    [FAKE_PROVIDER]: { name: "The fake model" },
  };
}

/** The hosted service behind a provider, if we know it. */
function serviceOf(id: string, baseUrl: string, config: Config, env: NodeJS.ProcessEnv): string | undefined {
  const services = Object.entries(builtInProviders({}, {})).filter(
    ([, entry]) => entry.env_key ?? entry.requires_openai_auth,
  );
  const origin = baseUrl && new URL(baseUrl).origin;
  const byId = id in builtInProviders(config, env) ? services.find(([each]) => each === id) : undefined;
  return (byId ?? services.find(([, entry]) => entry.base_url?.startsWith(`${origin}/`)))?.[0];
}

function checkedBaseUrl(id: string, baseUrl: string | undefined): string {
  if (baseUrl && /^https?:\/\//i.test(baseUrl) && URL.canParse(baseUrl)) return baseUrl;
  if (id === "azure" && !baseUrl)
    throw new UserError("Set AZURE_OPENAI_ENDPOINT to your resource's address, such as https://NAME.openai.azure.com.");
  throw new UserError(`model_providers.${id}.base_url must be an address such as "http://localhost:8080/v1".`);
}

export function providerIds(config: Config): string[] {
  return [...new Set([...Object.keys(builtInProviders(config, {})), ...Object.keys(config.model_providers ?? {})])];
}

/** The variables that may hold a key for some provider. */
export function keyVariables(config: Config): string[] {
  const entries = [...Object.values(builtInProviders(config, {})), ...Object.values(config.model_providers ?? {})];
  return [...OPENAI_KEY_VARIABLES, ...entries.flatMap((entry) => entry.env_key ?? [])];
}

/** A provider's settings, unchecked. Empty for one that does not exist. */
export function providerEntry(id: string, config: Config, env: NodeJS.ProcessEnv): ProviderConfig {
  const builtIn = builtInProviders(config, id === "bedrock" ? withProfileRegion(env) : env)[id];
  return { ...builtIn, ...config.model_providers?.[id] };
}

/** The providers that can have a stored account. */
export function accountProviderIds(config: Config): string[] {
  return providerIds(config).filter((id) => id !== EMBEDDED_PROVIDER && id !== FAKE_PROVIDER);
}

function tokenCommand(providerId: string, { auth }: ProviderConfig): TokenCommand | undefined {
  if (!auth?.command) return undefined;
  return {
    providerId,
    command: auth.command,
    args: auth.args ?? [],
    cwd: auth.cwd ?? ".",
    timeoutMs: auth.timeout_ms ?? 5000,
    refreshIntervalMs: auth.refresh_interval_ms ?? 300_000,
  };
}

/** `written` is the user's own table. A token command there replaces a built-in provider's source of keys. */
function checkAuth(id: string, written: ProviderConfig = {}): void {
  if (!written.auth) return;
  if (!written.auth.command) throw new UserError(`model_providers.${id}.auth needs a command that prints the token.`);
  const rivals = ["env_key", "experimental_bearer_token", "requires_openai_auth", "oauth"] as const;
  const rival = rivals.find((key) => written[key]);
  if (rival) throw new UserError(`model_providers.${id} has both auth and ${rival}. Remove one of them.`);
}

function cloudOf(id: string, config: Config): Cloud | undefined {
  return usablePresets(config, {}).find(([each]) => each === id)?.[1].cloud;
}

export function keySource(id: string, config: Config, env: NodeJS.ProcessEnv): KeySource {
  const entry = providerEntry(id, config, env);
  return {
    id,
    name: entry.name ?? id,
    envKey: entry.env_key,
    envKeyInstructions: entry.env_key_instructions,
    bearerToken: entry.experimental_bearer_token,
    tokenCommand: tokenCommand(id, entry),
    requiresOpenaiAuth: !entry.auth && (entry.requires_openai_auth ?? false),
    oauth: entry.oauth,
    isKeyOptional: cloudOf(id, config) !== undefined,
  };
}

/** A built-in provider with the user's changes to it, or one of the user's own. */
export function resolveProvider(id: string, config: Config, env: NodeJS.ProcessEnv): Provider {
  const known = providerIds(config);
  if (!known.includes(id)) {
    throw new UserError(
      `There is no provider "${id}". Choose one of ${known.join(", ")}, or add [model_providers.${id}] to config.toml.`,
    );
  }
  checkAuth(id, config.model_providers?.[id]);
  const entry = providerEntry(id, config, env);
  const inProcess = id === EMBEDDED_PROVIDER || (id === FAKE_PROVIDER && !entry.base_url) ? id : null;
  const defaultUrl = entry.requires_openai_auth ? builtInProviders(config, env).openai?.base_url : undefined;
  const baseUrl = inProcess ? "" : checkedBaseUrl(id, entry.base_url ?? defaultUrl);
  const wire = inProcess ?? entry.wire_api ?? "responses";
  const cloud = cloudOf(id, config);
  const service = cloud ?? (inProcess ? undefined : serviceOf(id, baseUrl, config, env));
  const preset = presets(env)[service ?? ""];
  const usualHeader = wire === "responses" ? "session-id" : undefined;
  return {
    ...keySource(id, config, env),
    wire,
    baseUrl,
    cloud,
    catalogSection: service,
    quirks: preset?.quirks ?? [],
    sessionHeader: service === "openrouter" ? "x-session-id" : (preset?.sessionHeader ?? usualHeader),
    hasRetryLimit: (entry.request_max_retries ?? entry.stream_max_retries) !== undefined,
    headers: entry.http_headers ?? {},
    envHeaders: entry.env_http_headers ?? {},
    query: entry.query_params ?? {},
    requestMaxRetries: entry.request_max_retries ?? 4,
    streamMaxRetries: entry.stream_max_retries ?? 5,
    idleTimeoutMs: entry.stream_idle_timeout_ms ?? 300_000,
    supportsWebSockets: entry.supports_websockets ?? false,
    webSocketConnectTimeoutMs: entry.websocket_connect_timeout_ms ?? 3000,
  };
}
