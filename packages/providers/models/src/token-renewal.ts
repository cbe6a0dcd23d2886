// Renews the token of a sign-in or of a command when it is due, and once after a provider refuses it.
import {
  type ApiKey,
  commandToken,
  expiresWithin,
  isCommandDue,
  optionalApiKey,
  renewCommandToken,
  renewToken,
  type Send,
  signInOf,
} from "@codex/auth";
import { readBody, sendRequest } from "@codex/host";
import { errorMessage, tryOr, unlessAborted, VERSION } from "@codex/protocol";
import type { ProviderEnvironment } from "./endpoint.ts";
import { ModelError } from "./model-error.ts";
import type { ModelConnection, ModelEvent, ModelRequest } from "./model.ts";
import type { Provider } from "./providers.ts";

const RENEW_WITHIN_MS = 60_000;
const MAX_ISSUER_BYTES = 1024 * 1024;

export const sendToIssuer: Send = async (url, options) => {
  const headers = { ...options.headers, "user-agent": `codex-agent/${VERSION}` };
  const response = await sendRequest(url, { ...options, headers });
  const body = await readBody(response, MAX_ISSUER_BYTES);
  const contentType = response.headers["content-type"] ?? "";
  return new Response(body || null, { status: response.statusCode, headers: { "content-type": contentType } });
};

/** A fault in the credentials is left for the request to report. */
function currentKey(provider: Provider, environment: ProviderEnvironment): ApiKey | null {
  return tryOr(() => optionalApiKey(provider, environment), null);
}

export function renewKey(
  key: ApiKey,
  { oauth }: Pick<Provider, "oauth">,
  environment: ProviderEnvironment,
): Promise<void> {
  return renewToken(key, { ...environment, oauth, send: sendToIssuer });
}

function isDue(provider: Provider, environment: ProviderEnvironment): boolean {
  if (provider.tokenCommand) return isCommandDue(provider.tokenCommand, environment);
  return expiresWithin(currentKey(provider, environment), RENEW_WITHIN_MS);
}

/** Replaces `key`, unless another thread has done so meanwhile. */
async function renew(key: ApiKey | null, provider: Provider, environment: ProviderEnvironment): Promise<void> {
  const { tokenCommand } = provider;
  if (tokenCommand) {
    if (commandToken(tokenCommand, environment) === key?.value) await renewCommandToken(tokenCommand, environment);
  } else if (key) {
    await renewKey(key, provider, environment);
  }
}

/** Throws a `UserError` only if that leaves no token which may still work. */
export async function renewIfDue(provider: Provider, environment: ProviderEnvironment): Promise<void> {
  if (!isDue(provider, environment)) return;
  const key = currentKey(provider, environment);
  try {
    await renew(key, provider, environment);
  } catch (error) {
    if (!key || expiresWithin(key, 0)) throw error;
  }
}

/** The event that ends the request, or null to go on. An interrupt leaves the renewal running, so that its tokens are saved. */
function awaitRenewal(renewal: Promise<void>, signal: AbortSignal): Promise<ModelEvent | null> {
  const fail = (error: unknown): ModelEvent =>
    signal.aborted
      ? { type: "aborted" }
      : { type: "failed", error: new ModelError(errorMessage(error), { info: "unauthorized" }) };
  return unlessAborted(renewal, signal).then(() => null, fail);
}

export function withRenewal(
  inner: ModelConnection,
  provider: Provider,
  environment: ProviderEnvironment,
): ModelConnection {
  async function* signedIn(request: ModelRequest, signal: AbortSignal): AsyncGenerator<ModelEvent, void, undefined> {
    const early = await awaitRenewal(renewIfDue(provider, environment), signal);
    if (early) return yield early;
    const key = currentKey(provider, environment);
    let mayRetry = true;
    for await (const event of inner.stream(request, signal)) {
      if (key && mayRetry && event.type === "failed" && event.error.details.isKeyRefused) {
        const end = await awaitRenewal(renew(key, provider, environment), signal);
        yield* end ? [end] : inner.stream(request, signal);
        return;
      }
      mayRetry &&= event.type === "notice";
      yield event;
    }
  }

  return {
    stream(request, signal) {
      const isRenewable = provider.tokenCommand ?? signInOf(currentKey(provider, environment));
      return isRenewable ? signedIn(request, signal) : inner.stream(request, signal);
    },
    warm(): void {
      // A WebSocket that is refused for an expired token would be mistaken for a blocked one.
      if (!isDue(provider, environment)) inner.warm?.();
    },
    probe: inner.probe?.bind(inner),
    close: () => inner.close(),
  };
}
