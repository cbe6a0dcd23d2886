// Renews a sign-in's token before it expires, and once after a provider refuses it.
import { type ApiKey, expiresWithin, optionalApiKey, renewToken, type Send, signInOf } from "@codex/auth";
import { errorMessage, VERSION } from "@codex/protocol";
import type { Surroundings } from "./endpoint.ts";
import { readBody, sendRequest } from "./http/request.ts";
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
function currentKey(provider: Provider, surroundings: Surroundings): ApiKey | null {
  try {
    return optionalApiKey(provider, surroundings);
  } catch {
    return null;
  }
}

export function renewKey(key: ApiKey, { oauth }: Pick<Provider, "oauth">, surroundings: Surroundings): Promise<void> {
  return renewToken(key, { ...surroundings, oauth, send: sendToIssuer });
}

/** Throws a `UserError` only if the token has expired and cannot be renewed. */
export async function renewIfDue(provider: Provider, surroundings: Surroundings): Promise<void> {
  const key = currentKey(provider, surroundings);
  if (!key || !expiresWithin(key, RENEW_WITHIN_MS)) return;
  try {
    await renewKey(key, provider, surroundings);
  } catch (error) {
    if (expiresWithin(key, 0)) throw error;
  }
}

/** The event that ends the request, or null to go on. An interrupt leaves the renewal running, so that its tokens are saved. */
function awaitRenewal(renewal: Promise<void>, signal: AbortSignal): Promise<ModelEvent | null> {
  return new Promise((resolve) => {
    const abort = (): void => resolve({ type: "aborted" });
    const fail = (error: unknown): void =>
      resolve({ type: "failed", error: new ModelError(errorMessage(error), { info: "unauthorized" }) });
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    void renewal.then(() => resolve(null), fail).finally(() => signal.removeEventListener("abort", abort));
  });
}

export function withRenewal(inner: ModelConnection, provider: Provider, surroundings: Surroundings): ModelConnection {
  async function* signedIn(request: ModelRequest, signal: AbortSignal): AsyncGenerator<ModelEvent, void, undefined> {
    const early = await awaitRenewal(renewIfDue(provider, surroundings), signal);
    if (early) return yield early;
    const key = currentKey(provider, surroundings);
    let mayRetry = true;
    for await (const event of inner.stream(request, signal)) {
      if (key && mayRetry && event.type === "failed" && event.error.details.isKeyRefused) {
        const end = await awaitRenewal(renewKey(key, provider, surroundings), signal);
        yield* end ? [end] : inner.stream(request, signal);
        return;
      }
      mayRetry &&= event.type === "notice";
      yield event;
    }
  }

  return {
    stream: (request, signal) =>
      signInOf(currentKey(provider, surroundings)) ? signedIn(request, signal) : inner.stream(request, signal),
    warm(): void {
      // A socket that is refused for an old token would pass for one that is blocked.
      if (!expiresWithin(currentKey(provider, surroundings), RENEW_WITHIN_MS)) inner.warm?.();
    },
    probe: inner.probe?.bind(inner),
    close: () => inner.close(),
  };
}
