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
import { errorMessage, VERSION } from "@codex/protocol";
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
function currentKey(provider: Provider, surroundings: ProviderEnvironment): ApiKey | null {
  try {
    return optionalApiKey(provider, surroundings);
  } catch {
    return null;
  }
}

export function renewKey(
  key: ApiKey,
  { oauth }: Pick<Provider, "oauth">,
  surroundings: ProviderEnvironment,
): Promise<void> {
  return renewToken(key, { ...surroundings, oauth, send: sendToIssuer });
}

function isDue(provider: Provider, surroundings: ProviderEnvironment): boolean {
  if (provider.tokenCommand) return isCommandDue(provider.tokenCommand, surroundings);
  return expiresWithin(currentKey(provider, surroundings), RENEW_WITHIN_MS);
}

/** Replaces `key`, unless another thread has done so meanwhile. */
async function renew(key: ApiKey | null, provider: Provider, surroundings: ProviderEnvironment): Promise<void> {
  const { tokenCommand } = provider;
  if (tokenCommand) {
    if (commandToken(tokenCommand, surroundings) === key?.value) await renewCommandToken(tokenCommand, surroundings);
  } else if (key) {
    await renewKey(key, provider, surroundings);
  }
}

/** Throws a `UserError` only if that leaves no token which may still work. */
export async function renewIfDue(provider: Provider, surroundings: ProviderEnvironment): Promise<void> {
  if (!isDue(provider, surroundings)) return;
  const key = currentKey(provider, surroundings);
  try {
    await renew(key, provider, surroundings);
  } catch (error) {
    if (!key || expiresWithin(key, 0)) throw error;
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

export function withRenewal(
  inner: ModelConnection,
  provider: Provider,
  surroundings: ProviderEnvironment,
): ModelConnection {
  async function* signedIn(request: ModelRequest, signal: AbortSignal): AsyncGenerator<ModelEvent, void, undefined> {
    const early = await awaitRenewal(renewIfDue(provider, surroundings), signal);
    if (early) return yield early;
    const key = currentKey(provider, surroundings);
    let mayRetry = true;
    for await (const event of inner.stream(request, signal)) {
      if (key && mayRetry && event.type === "failed" && event.error.details.isKeyRefused) {
        const end = await awaitRenewal(renew(key, provider, surroundings), signal);
        yield* end ? [end] : inner.stream(request, signal);
        return;
      }
      mayRetry &&= event.type === "notice";
      yield event;
    }
  }

  return {
    stream(request, signal) {
      const isRenewable = provider.tokenCommand ?? signInOf(currentKey(provider, surroundings));
      return isRenewable ? signedIn(request, signal) : inner.stream(request, signal);
    },
    warm(): void {
      // A socket that is refused for an old token would pass for one that is blocked.
      if (!isDue(provider, surroundings)) inner.warm?.();
    },
    probe: inner.probe?.bind(inner),
    close: () => inner.close(),
  };
}
