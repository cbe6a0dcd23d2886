// Checks the credentials, the provider and the model.
import { findApiKey, signInOf } from "@codex/auth";
import type { Config } from "@codex/config";
import type { Services } from "@codex/core";
import { chooseModel, configuredModel, connect, type ModelChoice, type ModelEvent } from "@codex/models";
import { adviceOn, type DoctorCheck, errorMessage, timeoutSignal } from "@codex/protocol";
import { fault, ok, skipped, warning } from "./check.ts";
import { checkConversation, CONVERSATION_CHECKS } from "./conversation.ts";

export const REPLY_TIMEOUT_S = 30;
const ORDER = ["credentials", "provider", "model"];
const LOGIN_FIX = adviceOn("credentials");

interface ModelCheckOptions {
  cwd: string;
  thorough: boolean;
}

/** The first sign of a reply, or of a failure. A list of models would prove less: some are public, and some omit names that work. */
export async function firstEvent({ provider, model }: ModelChoice, services: Services): Promise<ModelEvent> {
  const connection = await connect({ ...provider, supportsWebSockets: false }, services);
  const content = [{ type: "input_text" as const, text: "Reply with the word OK." }];
  const input = [{ type: "message" as const, role: "user" as const, content }];
  const request = { model, instructions: "Be brief.", input, tools: [], cacheKey: "doctor" };
  try {
    for await (const event of connection.stream(request, timeoutSignal(REPLY_TIMEOUT_S * 1000))) {
      if (event.type !== "notice") return event;
    }
    return { type: "aborted" };
  } finally {
    await connection.close();
  }
}

function checkCredentials({ provider }: ModelChoice, { codexHome, env }: Services): DoctorCheck {
  if (provider.tokenCommand) return ok("credentials", `A token from the command ${provider.tokenCommand.command}.`);
  try {
    const key = findApiKey(provider, codexHome, env);
    if (!key && provider.cloud) return ok("credentials", `The usual credentials of ${provider.name}'s cloud.`);
    if (!key) return ok("credentials", `${provider.name} is sent no key.`);
    return ok("credentials", `${signInOf(key) ? "A sign-in" : "A key"} from ${key.origin}.`);
  } catch (error) {
    return fault("credentials", errorMessage(error), LOGIN_FIX);
  }
}

async function checkReply(choice: ModelChoice, credentials: DoctorCheck, services: Services): Promise<DoctorCheck[]> {
  const { provider, model } = choice;
  if (provider.baseUrl === "") {
    return [
      credentials,
      ok("provider", `${provider.name} needs no server.`),
      skipped("model", `${model} is not loaded for this check.`),
    ];
  }
  const reached = ok("provider", `${provider.name} answers at ${new URL(provider.baseUrl).origin}.`);
  const event = await firstEvent(choice, services);
  if (event.type === "aborted") {
    const fix = "Check base_url and the network. If the server is loading the model, try again.";
    return [credentials, fault("provider", `${provider.name} sent no reply in ${REPLY_TIMEOUT_S} s.`, fix)];
  }
  if (event.type !== "failed") return [credentials, reached, ok("model", `${model} replies.`)];
  const { message, details } = event.error;
  if (details.info === "unauthorized") {
    const commandFix = `See that model_providers.${provider.id}.auth.command prints a valid token.`;
    const usualFix = provider.cloud ? "docs/reference/models.md says which credentials each cloud takes." : LOGIN_FIX;
    return [fault("credentials", message, provider.tokenCommand ? commandFix : usualFix)];
  }
  if (typeof details.info === "object") {
    const fix = `Start the server, or correct model_providers.${provider.id}.base_url or your proxy settings.`;
    return [credentials, fault("provider", message, fix)];
  }
  if (details.retry) return [credentials, reached, warning("model", message, "This may pass. Try again later.")];
  return [credentials, reached, fault("model", message, adviceOn("listedModel"))];
}

async function checksUntilFault(
  config: Config,
  { cwd, thorough }: ModelCheckOptions,
  services: Services,
): Promise<DoctorCheck[]> {
  try {
    const choice = await chooseModel(configuredModel(config, cwd, services.env), config, services);
    const credentials = checkCredentials(choice, services);
    const checks = credentials.status === "ok" ? await checkReply(choice, credentials, services) : [credentials];
    const goesOn = thorough && checks.every(({ status }) => status === "ok" || status === "skipped");
    return goesOn ? [...checks, ...(await checkConversation(choice, services))] : checks;
  } catch (error) {
    return [fault("provider", errorMessage(error), "Correct that, or set another model_provider in config.toml.")];
  }
}

/** `config` is null where it could not be read. */
export async function checkModel(
  config: Config | null,
  options: ModelCheckOptions,
  services: Services,
): Promise<DoctorCheck[]> {
  const checks = config ? await checksUntilFault(config, options, services) : [];
  return [...ORDER, ...(options.thorough ? CONVERSATION_CHECKS : [])].map(
    (id) => checks.find((check) => check.id === id) ?? skipped(id, "Another fault is in the way."),
  );
}
