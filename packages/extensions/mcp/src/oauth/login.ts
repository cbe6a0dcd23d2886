// The authorization code flow, with PKCE.
import { randomBytes } from "node:crypto";
import { issuerFault, listenForRedirect, secureUrl, withCredentialsLock } from "@codex/auth";
import { errorMessage, newId, timeoutSignal, UserError } from "@codex/protocol";
import type { AuthorizationServerMetadata } from "@modelcontextprotocol/client";
import { configuredHeaders } from "../client/authorized-fetch.ts";
import { type Fetch, fetchUntil } from "../client/fetch.ts";
import * as sdk from "../client/sdk.lazy.ts";
import type { ServerSettings, ServerEnvironment } from "../settings.ts";
import { ISSUER_TIMEOUT_MS } from "./renew.ts";
import { saveSignIn, type SignIn, tokenFields, usesOwnToken } from "./store.ts";

const DEFAULT_TIMEOUT_S = 300;

export interface LoginOptions {
  scopes?: string[] | null;
  timeoutSecs?: number | null;
  callbackPort?: number;
}

export interface Login {
  id: string;
  authorizationUrl: string;
  /** Why it failed, or null when it has succeeded. Never rejects. */
  failure: Promise<string | null>;
  /** Takes the address at which a browser on another machine arrived. Null cancels. */
  finish(callbackUrl: string | null): void;
}

interface Issuer {
  url: string;
  metadata: AuthorizationServerMetadata;
  resource: string | undefined;
  scope: string | undefined;
}

/** Each request has its own time limit, and none leaves this machine in the clear. */
const secureFetch: Fetch = (url, init) => fetchUntil(timeoutSignal(ISSUER_TIMEOUT_MS))(secureUrl(String(url)), init);

/**
 * Metadata must not borrow another issuer's name and have that issuer's code sent elsewhere. The SDK's own check would
 * also refuse the older servers that only pass on their issuer's metadata.
 */
function checkIssuer({ issuer, token_endpoint: endpoint }: AuthorizationServerMetadata, readFrom: string): void {
  const origins = [readFrom, endpoint].map((address) => new URL(address).origin);
  if (URL.canParse(issuer) && origins.includes(new URL(issuer).origin)) return;
  throw new UserError(`It names the issuer ${issuer}, but would have the sign-in sent to ${endpoint}`);
}

async function discover(settings: ServerSettings, env: NodeJS.ProcessEnv): Promise<Issuer> {
  const { url = "", oauth_resource: chosenResource } = settings.config;
  const headers = configuredHeaders(settings, env);
  headers.set("accept", "application/json, text/event-stream");
  headers.set("content-type", "application/json");
  const probe = await secureFetch(url, { method: "POST", headers, body: '{"jsonrpc":"2.0","id":0,"method":"ping"}' });
  await probe.body?.cancel();
  const { resourceMetadataUrl, scope } = sdk.extractWWWAuthenticateParams(probe);
  const options = { resourceMetadataUrl, fetchFn: secureFetch, skipIssuerMetadataValidation: true };
  const found = await sdk.discoverOAuthServerInfo(url, options);
  const { authorizationServerMetadata: metadata, resourceMetadata: claimed } = found;
  if (!metadata) throw new UserError("It offers no OAuth sign-in. If it takes a token, set bearer_token_env_var");
  if (
    !chosenResource &&
    claimed &&
    !sdk.checkResourceAllowed({ requestedResource: url, configuredResource: claimed.resource })
  )
    throw new UserError(
      `It asks for a token that is meant for ${claimed.resource}. If that is right, set oauth_resource`,
    );
  for (const endpoint of [metadata.authorization_endpoint, metadata.token_endpoint]) secureUrl(endpoint);
  checkIssuer(metadata, found.authorizationServerUrl);
  return {
    url: found.authorizationServerUrl,
    metadata,
    resource: chosenResource ?? claimed?.resource,
    scope: scope ?? claimed?.scopes_supported?.join(" "),
  };
}

async function clientFor({ config }: ServerSettings, issuer: Issuer, redirectUri: string): Promise<SignIn["client"]> {
  const { client_id, client_secret } = config.oauth ?? {};
  if (client_id) return { client_id, client_secret };
  const { metadata, scope } = issuer;
  if (!metadata.registration_endpoint) throw new UserError("Its issuer registers no clients. Set oauth.client_id");
  const clientMetadata = {
    client_name: "codex-agent",
    application_type: "native",
    redirect_uris: [redirectUri],
    grant_types: ["authorization_code", "refresh_token"],
    response_types: ["code"],
    token_endpoint_auth_method: "none",
  };
  return sdk.registerClient(issuer.url, { metadata, clientMetadata, scope, fetchFn: secureFetch });
}

function codeIn({ searchParams: answer }: URL, { metadata }: Issuer): string {
  const code = answer.get("code");
  const answeredBy = answer.get("iss") ?? metadata.issuer;
  if (answeredBy !== metadata.issuer) throw new UserError(`The answer came from another issuer, ${answeredBy}`);
  if (!code)
    throw new UserError(
      `The issuer answered ${answer.get("error_description") ?? answer.get("error") ?? "with no code"}`,
    );
  return code;
}

async function begin(
  settings: ServerSettings,
  { codexHome, env }: ServerEnvironment,
  options: LoginOptions,
  stop: AbortController,
): Promise<Login> {
  const { config } = settings;
  const found = await discover(settings, env);
  const issuer = { ...found, scope: (options.scopes ?? config.scopes)?.join(" ") ?? found.scope };
  const { metadata, resource, scope } = issuer;
  const state = randomBytes(24).toString("base64url");
  const port = config.oauth?.callback_port ?? options.callbackPort ?? 0;
  const { redirectUri, arrival } = await listenForRedirect(port, state, stop.signal, "change mcp_oauth_callback_port");
  const client = await clientFor(settings, issuer, redirectUri);
  const shared = { metadata, clientInformation: client, resource };
  const { authorizationUrl, codeVerifier } = await sdk.startAuthorization(issuer.url, {
    ...shared,
    redirectUrl: redirectUri,
    scope,
    state,
  });

  let pasted: URL | null = null;
  const timeoutSecs = options.timeoutSecs ?? DEFAULT_TIMEOUT_S;
  const timer = setTimeout(
    () => stop.abort(new UserError(`Nobody signed in within ${timeoutSecs} s`)),
    timeoutSecs * 1000,
  );
  const complete = async (): Promise<null> => {
    const callback = (await arrival) ?? pasted;
    clearTimeout(timer);
    if (!callback) throw stop.signal.reason;
    const exchange = {
      ...shared,
      authorizationCode: codeIn(callback, issuer),
      iss: callback.searchParams.get("iss") ?? undefined,
      codeVerifier,
      redirectUri,
      fetchFn: secureFetch,
    };
    const tokens = tokenFields(await sdk.exchangeAuthorization(issuer.url, exchange));
    const endpoint = {
      tokenEndpoint: metadata.token_endpoint,
      authMethods: metadata.token_endpoint_auth_methods_supported,
    };
    const signIn = { issuer: issuer.url, ...endpoint, resource, client, ...tokens };
    await withCredentialsLock(codexHome, () => saveSignIn(codexHome, settings, signIn));
    return null;
  };
  return {
    id: newId(),
    authorizationUrl: authorizationUrl.href,
    failure: complete().catch((error: unknown) => failureText(settings, error)),
    finish(callbackUrl) {
      pasted = callbackUrl !== null && URL.canParse(callbackUrl) ? new URL(callbackUrl) : null;
      if (callbackUrl !== null && pasted?.searchParams.get("state") !== state) {
        pasted = null;
        throw new UserError("That address is not the end of this sign-in. Copy all of it from the browser.");
      }
      stop.abort(new UserError("It was cancelled"));
    },
  };
}

function failureText({ name, config }: ServerSettings, error: unknown): string {
  const reason =
    error instanceof UserError ? errorMessage(error) : issuerFault(error, [config.oauth?.client_secret ?? null]);
  return `The sign-in to MCP server ${name} failed. ${reason.replace(/\.$/, "")}.`;
}

export async function startLogin(
  settings: ServerSettings,
  environment: ServerEnvironment,
  options: LoginOptions,
): Promise<Login> {
  const stop = new AbortController();
  try {
    if (settings.problem) throw new UserError(settings.problem);
    if (!settings.config.url) throw new UserError("Only a server with a url has a sign-in");
    if (usesOwnToken(settings)) throw new UserError("Its config gives it a token, which would be used instead");
    return await begin(settings, environment, options, stop);
  } catch (error) {
    stop.abort();
    throw new UserError(failureText(settings, error));
  }
}
