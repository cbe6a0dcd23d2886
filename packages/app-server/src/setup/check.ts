// Tries a set-up: its address, its key, and a reply from its model.
import type { LoadedConfig } from "@codex/config";
import type { Services } from "@codex/core";
import { chooseModel, fetchModels, isChatModel, ModelError, type Provider, resolveProvider } from "@codex/models";
import { errorMessage, type ParsedParams, type Result, type SetupFault, UserError } from "@codex/protocol";
import { firstEvent, REPLY_TIMEOUT_S } from "../doctor/model.ts";
import { type Candidate, candidateOf } from "./candidate.ts";
import { BadEntry, resemblesVariable } from "./entries.ts";

const LIST_TIMEOUT_MS = 10_000;

type Setup = ParsedParams<"modelProvider/setup/check">;
type Outcome = Result<"modelProvider/setup/check">;

/** The provider with only the credentials that are being tried, so that no other key can pass in their place. */
function providerOf({ id, config, key }: Candidate, { env }: Services): Provider {
  let provider: Provider;
  try {
    provider = resolveProvider(id, config, env);
  } catch (error) {
    throw new BadEntry("address", errorMessage(error));
  }
  if (!key) return provider;
  const bearerToken = key.type === "apiKey" ? key.key : env[key.name];
  return { ...provider, envKey: undefined, tokenCommand: undefined, oauth: undefined, bearerToken };
}

/** The usual messages give advice about the config, which does not hold these entries yet. */
function faultOf({ message, details }: ModelError, { name }: Provider, { key }: Candidate): SetupFault {
  const fault = (field: SetupFault["field"], text: string): SetupFault => ({ field, message: text, canBeSaved: true });
  const { info, reason } = details;
  if (typeof info === "object") return fault("address", message);
  if (reason === undefined) return fault(info === "unauthorized" ? "key" : "address", message);
  const said = reason.slice(0, 300);
  if (info === "unauthorized") {
    const isName = key?.type === "apiKey" && resemblesVariable(key.key);
    const doubt = isName ? "No variable has that name, so it was tried as a key. " : "";
    return fault("key", `${doubt}${name} ${key ? "refused the key" : "asks for a key"}: ${said}`);
  }
  if (info === "usageLimitExceeded") return fault("key", message);
  if (details.isWrongPath) return fault("address", `${name} has no such API at this address: ${said}`);
  return fault("model", `${name} did not answer with this model: ${said}`);
}

/** An address that is only a host most often lacks `/v1`. */
async function listedAt(
  provider: Provider,
  mayMove: boolean,
  services: Services,
): Promise<{ provider: Provider; models: string[]; error: ModelError | null }> {
  try {
    return { provider, models: (await fetchModels(provider, services, LIST_TIMEOUT_MS)) ?? [], error: null };
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    const { origin } = new URL(provider.baseUrl);
    if (!mayMove || provider.baseUrl !== origin || !error.details.isWrongPath) return { provider, models: [], error };
    const moved = await listedAt({ ...provider, baseUrl: `${origin}/v1` }, false, services);
    return moved.error?.details.isWrongPath ? { provider, models: [], error } : moved;
  }
}

/** A key can be tried with any model, but the user chooses the one that their threads get. */
async function modelToTry(
  { id, config, model }: Candidate,
  models: string[],
  makesDefault: boolean,
  services: Services,
): Promise<string | undefined> {
  try {
    return (await chooseModel({ providerId: id, model, cwd: process.cwd() }, config, services)).model;
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return makesDefault && models.length > 1 ? undefined : models[0];
  }
}

async function tryModel(provider: Provider, model: string, services: Services): Promise<ModelError | null> {
  const event = await firstEvent({ provider, model }, services);
  if (event.type !== "aborted") return event.type === "failed" ? event.error : null;
  return new ModelError(`${provider.name} sent no reply in ${REPLY_TIMEOUT_S} s. It may still be loading the model.`);
}

async function check(setup: Setup, candidate: Candidate, services: Services): Promise<Outcome> {
  const { key, changes } = candidate;
  const entered = providerOf(candidate, services);
  const { provider, models: listed, error } = await listedAt(entered, "base_url" in changes, services);
  const models = listed.filter(isChatModel);
  const found = { models, address: provider.baseUrl, wire: null, storesKey: key?.type === "apiKey" };
  // A server need not list its models, and a key may be allowed to chat but not to list.
  const ends = error && (error.details.isUnreachable || (setup.onlyLists && error.details.isKeyRefused));
  if (ends) return { ...found, fault: faultOf(error, provider, candidate) };
  if (setup.onlyLists) return { ...found, fault: null };

  const model = await modelToTry(candidate, models, setup.makesDefault ?? false, services);
  if (model === undefined) {
    if (error?.details.isKeyRefused) return { ...found, fault: faultOf(error, provider, candidate) };
    const message =
      models.length > 0 ? "Choose one of its models." : `${provider.name} lists no model to try. Name one.`;
    return { ...found, fault: { field: "model", message, canBeSaved: !setup.makesDefault } };
  }
  const failure = await tryModel(provider, model, services);
  const mayBeOtherWire = failure?.details.isWrongPath && !setup.wire && "wire_api" in changes;
  if (mayBeOtherWire && !(await tryModel({ ...provider, wire: "responses" }, model, services)))
    return { ...found, wire: "responses", fault: null };
  return { ...found, fault: failure && faultOf(failure, provider, candidate) };
}

export async function checkSetup(setup: Setup, loaded: LoadedConfig, services: Services): Promise<Outcome> {
  const untried = { models: [], address: null, wire: null, storesKey: false };
  try {
    const candidate = candidateOf(setup, loaded, services);
    const { key } = candidate;
    if (key?.type !== "variable" || services.env[key.name]?.trim()) return await check(setup, candidate, services);
    const message = `${key.name} is not set. Set it before you start codex, or paste the key itself.`;
    return { ...untried, fault: { field: "key", message, canBeSaved: true } };
  } catch (error) {
    if (!(error instanceof BadEntry)) throw error;
    return { ...untried, fault: { field: error.field, message: error.message, canBeSaved: false } };
  }
}
