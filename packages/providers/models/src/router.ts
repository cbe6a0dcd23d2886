// Which provider and model a thread uses.
import { existsSync } from "node:fs";
import type { Config } from "@codex/config";
import { resolvePath } from "@codex/host";
import { adviceOn, firstFew, UserError } from "@codex/protocol";
import { defaultModel } from "./catalog/catalog.ts";
import type { ProviderEnvironment } from "./endpoint.ts";
import { keyedProvider, readModelName } from "./model-names.ts";
import { EMBEDDED_PROVIDER, type Provider, resolveProvider } from "./providers.ts";
import { servedModels } from "./served-models.ts";

/** Stands for whichever local provider is at hand. */
const ANY_LOCAL_PROVIDER = "oss";
const LOCAL_SERVERS = ["ollama", "lmstudio"];

export interface ModelChoice {
  provider: Provider;
  model: string;
}

export interface RequestedModel {
  /** Unset where the user has set none. */
  providerId: string | undefined;
  model: string | undefined;
  /** Where a relative path to weights starts. */
  cwd: string;
}

function isWeightsPath(model: string, cwd: string): boolean {
  return /^(\.{0,2}|~)\//.test(model) || (/\.gguf$|\//i.test(model) && existsSync(resolvePath(cwd, model)));
}

function embeddedChoice({ model, cwd }: RequestedModel, config: Config, env: NodeJS.ProcessEnv): ModelChoice {
  const provider = resolveProvider(EMBEDDED_PROVIDER, config, env);
  if (model === undefined) return { provider, model: "auto" };
  const isFile = isWeightsPath(model, cwd) || /^[^/]+\.gguf$/i.test(model);
  return { provider, model: isFile ? resolvePath(cwd, model) : model };
}

/** The served model that the user asked for or else the one most likely to be good with tools. */
function pickServed(served: string[], wanted: string | undefined): string | undefined {
  if (wanted !== undefined) return served.find((id) => id === wanted || id === `${wanted}:latest`);
  const chatModels = served.filter((id) => !/embed|rerank/i.test(id));
  return chatModels.find((id) => /gpt-oss|coder|devstral/i.test(id)) ?? chatModels[0];
}

async function servedChoice(
  requested: RequestedModel,
  config: Config,
  environment: ProviderEnvironment,
): Promise<ModelChoice | null> {
  const servers = requested.model !== undefined && isWeightsPath(requested.model, requested.cwd) ? [] : LOCAL_SERVERS;
  for (const id of servers) {
    const provider = resolveProvider(id, config, environment.env);
    const model = pickServed((await servedModels(provider, environment)) ?? [], requested.model);
    if (model !== undefined) return { provider, model };
  }
  return null;
}

async function anyLocalChoice(
  requested: RequestedModel,
  config: Config,
  environment: ProviderEnvironment,
): Promise<ModelChoice> {
  const served = await servedChoice(requested, config, environment);
  if (served) return served;
  if (requested.model !== undefined && !/\/|\.gguf$|^auto$/i.test(requested.model)) {
    throw new UserError(
      `No running Ollama or LM Studio has the model "${requested.model}". Start one and fetch the model there, ` +
        adviceOn("ownWeights"),
    );
  }
  return embeddedChoice(requested, config, environment.env);
}

async function firstServedModel(provider: Provider, environment: ProviderEnvironment): Promise<string> {
  const served = await servedModels(provider, environment);
  if (!served) throw new UserError(`${provider.name} does not answer at ${provider.baseUrl}. Start it, and try again.`);
  const model = pickServed(served, undefined);
  if (model === undefined) throw new UserError(`${provider.name} has no chat model. Fetch one there, and try again.`);
  return model;
}

/** The model that a provider gets when the user names none, if we know one that it serves. */
export function usualModel({ catalogSection, requiresOpenaiAuth }: Provider, codexHome: string): string | undefined {
  if (catalogSection === "openrouter") return `openai/${defaultModel("openai", codexHome)}`;
  return defaultModel(catalogSection ?? (requiresOpenaiAuth ? "openai" : undefined), codexHome);
}

/** For a provider with no usual model: its only one, or another provider's usual one that it lists. */
export function evidentModel(listed: string[], codexHome: string): string | undefined {
  const served = listed.filter(canChat);
  const usual = ["openai", "anthropic", "gemini"].map((section) => defaultModel(section, codexHome));
  return served.length === 1 ? served[0] : usual.find((name) => name !== undefined && served.includes(name));
}

function canChat(id: string): boolean {
  return !/embed|rerank/i.test(id);
}

async function onlyChoice(provider: Provider, environment: ProviderEnvironment): Promise<string> {
  // Azure lists what could be deployed, and takes only the names of deployments.
  const listed = provider.catalogSection === "azure" ? null : await servedModels(provider, environment);
  const served = listed?.filter(canChat) ?? [];
  const model = evidentModel(served, environment.codexHome);
  if (model !== undefined) return model;
  const offer = served.length > 0 ? ` It serves ${firstFew(served, 5)}.` : "";
  throw new UserError(`${provider.name} has no default model. ${adviceOn("nameModel")}${offer}`);
}

/** Picks a provider that has a key, else a running local server, else OpenAI, whose error then explains how to sign in. */
async function unsetProviderChoice(
  requested: RequestedModel,
  config: Config,
  environment: ProviderEnvironment,
): Promise<ModelChoice> {
  const keyed = keyedProvider(requested.model, config, environment);
  const served = keyed ? null : await servedChoice(requested, config, environment);
  return served ?? chooseModel({ ...requested, providerId: keyed ?? "openai" }, config, environment);
}

export async function chooseModel(
  requested: RequestedModel,
  config: Config,
  environment: ProviderEnvironment,
): Promise<ModelChoice> {
  if (requested.providerId === undefined) return unsetProviderChoice(requested, config, environment);
  const wantsAnyLocal = requested.providerId === ANY_LOCAL_PROVIDER && !config.model_providers?.[ANY_LOCAL_PROVIDER];
  const id = wantsAnyLocal ? config.oss_provider : requested.providerId;
  if (id === undefined) return anyLocalChoice(requested, config, environment);
  if (id === EMBEDDED_PROVIDER) return embeddedChoice(requested, config, environment.env);
  const provider = resolveProvider(id, config, environment.env);
  if (provider.wire === "fake")
    return { provider, model: resolvePath(requested.cwd, requested.model ?? "script.jsonl") };
  if (requested.model !== undefined) return { provider, model: requested.model };
  if (LOCAL_SERVERS.includes(id)) return { provider, model: await firstServedModel(provider, environment) };
  return { provider, model: usualModel(provider, environment.codexHome) ?? (await onlyChoice(provider, environment)) };
}

/** The provider and model that the config asks for. */
export function configuredModel(config: Config, cwd: string, env: NodeJS.ProcessEnv): RequestedModel {
  const named = config.model === undefined ? null : readModelName(config.model, config.model_provider, config, env);
  return { providerId: named?.providerId ?? config.model_provider, model: named?.model, cwd };
}

export async function defaultProviderId(config: Config, environment: ProviderEnvironment): Promise<string> {
  const requested = configuredModel(config, process.cwd(), environment.env);
  return requested.providerId ?? (await chooseModel(requested, config, environment)).provider.id;
}

/** Whether `providerId` names a provider that runs on this machine. */
export function isLocalProvider(providerId: string): boolean {
  return [ANY_LOCAL_PROVIDER, EMBEDDED_PROVIDER, ...LOCAL_SERVERS].includes(providerId);
}
