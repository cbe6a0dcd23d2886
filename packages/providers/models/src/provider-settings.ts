// Providers as a settings page shows and edits them.
import { type Config, ConfigWriteError, type KeyEdit, type LoadedConfig, type ProviderConfig } from "@codex/config";
import type { CustomGatewaySettings, ModelProviderSummary } from "@codex/protocol";
import { providerEntry, providerIds } from "./providers.ts";
import { isLocalProvider } from "./router.ts";

type Settings = ModelProviderSummary["settings"];

function isBuiltIn(id: string): boolean {
  return providerIds({}).includes(id);
}

function parseAddress(address: string | null | undefined): URL | null {
  return address && /^https?:\/\//i.test(address) && URL.canParse(address) ? new URL(address) : null;
}

function gatewaySettings(entry: ProviderConfig): Settings {
  const envKey = entry.env_key ?? null;
  const hasOtherCredentials =
    entry.auth ||
    entry.requires_openai_auth ||
    entry.experimental_bearer_token ||
    entry.http_headers ||
    entry.env_http_headers;
  if (hasOtherCredentials) return { type: "customGateway", auth: { mode: "externallyConfigured", envKey } };
  return { type: "customGateway", auth: envKey ? { mode: "environmentVariable", envKey } : { mode: "none" } };
}

export function providerSummary(id: string, loaded: LoadedConfig, env: NodeJS.ProcessEnv): ModelProviderSummary {
  const entry = providerEntry(id, loaded.config, env);
  const url = parseAddress(entry.base_url);
  const isPlain = url !== null && !url.username && !url.password && !url.search && !url.hash;
  const isUsers = loaded.layers.some(({ source, config }) => source.kind === "user" && config.model_providers?.[id]);
  return {
    id,
    name: entry.name ?? id,
    canEdit: isUsers && !isBuiltIn(id),
    baseUrl: isPlain && id !== "openai" ? (entry.base_url ?? null) : null,
    settings: id === "openai" ? { type: "openai" } : gatewaySettings(entry),
  };
}

function refuse(message: string): never {
  throw new ConfigWriteError("configValidationError", message);
}

export function newProviderId(name: string, config: Config): string {
  const stem =
    name
      .toLowerCase()
      .match(/[a-z\d]+/g)
      ?.join("-") ?? "provider";
  const isTaken = (id: string): boolean => providerIds(config).includes(id) || isLocalProvider(id);
  let id = stem;
  for (let count = 2; isTaken(id); count++) id = `${stem}-${count}`;
  return id;
}

function editedProviderId({ providerId, name, baseUrl }: CustomGatewaySettings, config: Config): string {
  if (providerId == null) {
    return name && baseUrl ? newProviderId(name, config) : refuse("A new provider needs a name and a baseUrl.");
  }
  if (isBuiltIn(providerId)) refuse(`"${providerId}" is built in. Add a provider of your own instead.`);
  if (providerIds(config).includes(providerId)) return providerId;
  const message = `There is no provider "${providerId}". Leave providerId out to add one.`;
  throw new ConfigWriteError("configPathNotFound", message);
}

/** The edits of the user's config that add or change a provider. What `settings` leave out stays. */
export function providerEdits(settings: CustomGatewaySettings, config: Config): { id: string; edits: KeyEdit[] } {
  const { name, baseUrl, envKey } = settings;
  const id = editedProviderId(settings, config);
  if (baseUrl !== undefined && !parseAddress(baseUrl)) {
    refuse('baseUrl must be an address such as "http://localhost:8080/v1".');
  }
  if (envKey != null && !/^[a-z_]\w*$/i.test(envKey)) {
    refuse("envKey must be the name of a variable, such as MY_API_KEY, and not the key itself.");
  }
  const edits = Object.entries({ name, base_url: baseUrl, env_key: envKey })
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => ({ path: ["model_providers", id, key], value }));
  return { id, edits };
}

/** Only the Responses API has hosted tools. */
export function takesHostedSearch(id: string, config: Config): boolean {
  return (providerEntry(id, config, {}).wire_api ?? (isLocalProvider(id) ? "chat" : "responses")) === "responses";
}
