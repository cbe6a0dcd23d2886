import { UserError } from "@codex/protocol";
import { SignInNeeded } from "../errors.ts";
import { renewSignIn } from "../oauth/renew.ts";
import { readSignIn, usesOwnToken } from "../oauth/store.ts";
import type { ServerSettings, ServerEnvironment } from "../settings.ts";
import { type Fetch, plainFetch } from "./fetch.ts";

const RENEW_AHEAD_MS = 30_000;

export function configuredHeaders({ config }: ServerSettings, env: NodeJS.ProcessEnv): Headers {
  const fromVariables = Object.entries(config.env_http_headers ?? {}).map(([name, variable]) => [name, env[variable]]);
  const token = config.bearer_token_env_var && env[config.bearer_token_env_var]?.trim();
  const all = [
    ...Object.entries(config.http_headers ?? {}),
    ...fromVariables,
    ["authorization", token && `Bearer ${token}`],
  ];
  const headers = new Headers();
  for (const [name = "", value] of all) {
    try {
      if (value) headers.set(name, value);
    } catch {
      // The error's own message quotes the value, which may be a secret.
      throw new UserError(`The header ${name} has a character that HTTP does not allow.`);
    }
  }
  return headers;
}

/** Adds the server's headers and token to each request, and renews a sign-in that has run out. */
export function authorizedFetch(settings: ServerSettings, { codexHome, env }: ServerEnvironment): Fetch {
  const configured = configuredHeaders(settings, env);
  const hasOwnToken = usesOwnToken(settings);
  return async (url, init) => {
    const send = async (token: string | undefined): Promise<Response | null> => {
      const headers = new Headers(init?.headers);
      for (const [name, value] of configured) headers.set(name, value);
      if (token) headers.set("authorization", `Bearer ${token}`);
      const response = await plainFetch(url, { ...init, headers });
      if (response.status !== 401) return response;
      await response.body?.cancel();
      return null;
    };
    const signIn = hasOwnToken ? null : readSignIn(codexHome, settings);
    const isRunningOut = signIn?.refreshToken && (signIn.expiresAtMs ?? Infinity) < Date.now() + RENEW_AHEAD_MS;
    let response = isRunningOut ? null : await send(signIn?.accessToken);
    if (!response && signIn) response = await send(await renewSignIn(codexHome, settings, signIn.accessToken));
    if (response) return response;
    throw hasOwnToken ? new UserError("It refused the configured token (HTTP 401).") : new SignInNeeded(settings.name);
  };
}
