import type { KeyEdit, LoadedConfig } from "@codex/config";
import { configuredModel, OPENAI_PROVIDER, resolveProvider } from "@codex/models";
import type { ProviderSetup, Result } from "@codex/protocol";
import type { Call } from "../handler.ts";
import { storeKey } from "../handlers/account-login.ts";
import { configAt, saveConfig } from "../handlers/config.ts";
import { type Candidate, candidateOf } from "./candidate.ts";

/** The model of another provider would be sent to this one, so it goes. */
function defaultEdits(
  { id }: Candidate,
  setup: ProviderSetup,
  { config }: LoadedConfig,
  env: NodeJS.ProcessEnv,
): KeyEdit[] {
  const model = setup.model?.trim() || null;
  const isSame = (configuredModel(config, "", env).providerId ?? OPENAI_PROVIDER) === id;
  return [{ path: ["model_provider"], value: id }, ...(model || !isSame ? [{ path: ["model"], value: model }] : [])];
}

/** A thread keeps the config that it began with, which does not know this provider as it is now. */
function updateOpenThreads({ id, changes }: Candidate, { threads, services }: Call): void {
  for (const thread of threads.loaded()) {
    const { loaded, settings } = thread.setup;
    const { model_providers: providers } = loaded.config;
    const config = { ...loaded.config, model_providers: { ...providers, [id]: { ...providers?.[id], ...changes } } };
    const provider = settings.provider.id === id ? resolveProvider(id, config, services.env) : settings.provider;
    thread.reconfigure({ ...thread.setup, loaded: { ...loaded, config }, settings: { ...settings, provider } });
  }
}

export async function saveSetup(setup: ProviderSetup, call: Call): Promise<Result<"modelProvider/setup/save">> {
  const { services } = call;
  const loaded = await configAt(null, services);
  const candidate = candidateOf(setup, loaded, services);
  const { id, changes, config, key } = candidate;
  if (key?.type === "apiKey") await storeKey(key.key, { provider: id, account: setup.account }, config, call);

  const tableEdits = Object.entries(changes).map(([name, value]) => ({ path: ["model_providers", id, name], value }));
  const choiceEdits = setup.makesDefault ? defaultEdits(candidate, setup, loaded, services.env) : [];
  // With a profile in use, a choice in the user's own file would lose to it, and would change the runs without it.
  const profile = loaded.layers.findLast(({ source }) => source.kind === "profile");
  const filePath = profile && "file" in profile.source ? profile.source.file : undefined;
  const write = async (edits: KeyEdit[], prefix: readonly string[], file?: string): Promise<string | undefined> => {
    if (edits.length === 0) return undefined;
    const keyed = edits.map(({ path, value }) => ({
      keyPath: [...prefix, ...path].map((name) => JSON.stringify(name)).join("."),
      value,
      mergeStrategy: "replace" as const,
    }));
    return (await saveConfig({ edits: keyed, filePath: file }, services)).overriddenMetadata?.message;
  };
  const warnings = [await write(tableEdits, []), await write(choiceEdits, profile?.prefix ?? [], filePath)];
  if (tableEdits.length > 0) updateOpenThreads(candidate, call);
  return { provider: id, warning: warnings.find(Boolean) ?? null };
}
