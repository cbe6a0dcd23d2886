// The provider that a set-up describes, before any of it is saved.
import { listAccounts, OPENAI_KEY_VARIABLES } from "@codex/auth";
import type { Config, LoadedConfig, ProviderConfig } from "@codex/config";
import type { Services } from "@codex/core";
import {
  accountProviderIds,
  configuredModel,
  keySource,
  newProviderId,
  OPENAI_PROVIDER,
  providerEntry,
} from "@codex/models";
import { type ProviderSetup, UserError } from "@codex/protocol";
import { BadEntry, type KeyEntry, readAddress, readKeyEntry } from "./entries.ts";

export interface Candidate {
  id: string;
  /** The keys of its table that change. */
  changes: ProviderConfig;
  /** The config as it would be with those changes. */
  config: Config;
  key: KeyEntry | null;
  /** The one that the user named, or else the one that the config has for this provider. */
  model: string | undefined;
}

/** A login outlives its provider's table, and its key must not go to a new server that gets the same id. */
function freeId(host: string, config: Config, { codexHome }: Services): string {
  const withLogin = Object.fromEntries(listAccounts(codexHome).map(({ provider }) => [provider, {}]));
  return newProviderId(host, { ...config, model_providers: { ...withLogin, ...config.model_providers } });
}

function variableChange(id: string, key: KeyEntry | null, config: Config): ProviderConfig {
  if (key?.type !== "variable") return {};
  const isRead = id === OPENAI_PROVIDER ? OPENAI_KEY_VARIABLES : [keySource(id, config, {}).envKey];
  return isRead.includes(key.name) ? {} : { env_key: key.name };
}

/** Throws a `BadEntry` for what the user can retype. */
export function candidateOf(setup: ProviderSetup, loaded: LoadedConfig, services: Services): Candidate {
  const { config, requirements } = loaded;
  const address = setup.address?.trim() ? readAddress(setup.address) : null;
  const host = address && new URL(address).host;
  const id = setup.provider || (host && freeId(host, config, services));
  if (!id) throw new BadEntry("address", "Give the server's address, such as http://localhost:8080/v1.");
  const known = accountProviderIds(config);
  const isNew = !known.includes(id);
  if (isNew && !(address && /^[\w-]+$/.test(id)))
    throw new UserError(`There is no provider "${id}" to set up. Choose one of ${known.join(", ")}.`);
  if (requirements.allowed_model_providers?.includes(id) === false)
    throw new UserError(`${requirements.file} does not allow the provider ${id}.`);

  const key = setup.key?.trim() ? readKeyEntry(setup.key, services.env) : null;
  const present = providerEntry(id, config, services.env);
  const wire = setup.wire ?? (isNew ? "chat" : undefined);
  const changes: ProviderConfig = {
    ...(isNew && { name: setup.provider || host || id }),
    ...(address && address !== present.base_url && { base_url: address }),
    ...(wire && wire !== present.wire_api && { wire_api: wire }),
    ...variableChange(id, key, config),
  };
  const providers = { ...config.model_providers, [id]: { ...config.model_providers?.[id], ...changes } };
  const configured = configuredModel(config, "", services.env);
  const isConfigured = (configured.providerId ?? OPENAI_PROVIDER) === id;
  const model = setup.model?.trim() || (isConfigured ? configured.model : undefined);
  if (key?.type === "apiKey" && key.key.length > 15 && model === key.key)
    throw new BadEntry("model", "That is the key. Give the model's name.");
  return { id, changes, config: { ...config, model_providers: providers }, key, model };
}
