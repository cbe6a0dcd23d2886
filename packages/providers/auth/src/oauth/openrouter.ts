// OpenRouter's sign-in. It needs no client id, and gives a lasting API key for a code.
import { createHash, randomBytes } from "node:crypto";
import { adviceOn, errorMessage, lazy, parseJson, timeoutSignal, UserError } from "@codex/protocol";
import * as z from "zod";
import { keyCredential } from "../credential.ts";
import type { Flow, FlowOptions } from "./flows.ts";
import { listenForRedirect } from "./redirect-listener.ts";
import { ISSUER_TIMEOUT_S, issuerFault, secureUrl } from "./transport.ts";

const Reply = lazy(() =>
  z.object({ key: z.string().optional(), error: z.object({ message: z.string() }).optional().catch(undefined) }),
);

/** `baseUrl` is the API's address. The page is on the same host. */
export async function startOpenRouterFlow(
  baseUrl: string,
  { redirectPort = 0, send, signal }: Pick<FlowOptions, "redirectPort" | "send" | "signal">,
): Promise<Flow> {
  const api = secureUrl(baseUrl.replace(/\/*$/, "/"));
  const verifier = randomBytes(32).toString("base64url");
  // OpenRouter passes no state back, so the address itself is the secret.
  const secret = { path: randomBytes(16).toString("hex") };
  const { redirectUri, arrival } = await listenForRedirect(redirectPort, secret, signal, adviceOn("keyInstead"));
  const page = new URL("/auth", api);
  page.search = new URLSearchParams({
    callback_url: redirectUri,
    code_challenge: createHash("sha256").update(verifier).digest("base64url"),
    code_challenge_method: "S256",
  }).toString();

  async function keyFor(code: string): Promise<string> {
    const response = await send(new URL("auth/keys", api).href, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({ code, code_verifier: verifier, code_challenge_method: "S256" }),
      signal: timeoutSignal(ISSUER_TIMEOUT_S * 1000),
    });
    const { key, error } = Reply().safeParse(parseJson(await response.text())).data ?? {};
    if (!response.ok || !key) throw new Error(error?.message ?? `OpenRouter answered ${response.status} with no key`);
    return key;
  }

  return {
    url: page.href,
    userCode: null,
    async finish() {
      const code = (await arrival)?.searchParams.get("code");
      if (!code) throw new UserError("The browser came back with no code, so no key was made. Try again.");
      const key = await keyFor(code).catch((error: unknown) => {
        throw new UserError(`The sign-in failed (${issuerFault(errorMessage(error), [code, verifier])}). Try again.`);
      });
      return keyCredential(key);
    },
  };
}
