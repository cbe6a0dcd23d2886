// What every exchange with an OpenID Connect issuer shares.
import { UserError } from "@codex/protocol";
import type { Configuration, TokenEndpointResponse, TokenEndpointResponseHelpers } from "openid-client";
import type { SignIn } from "../credential.ts";
import { allowInsecureRequests, customFetch, discovery, None, refreshTokenGrant } from "./openid-client.lazy.ts";
import { ISSUER_TIMEOUT_S, issuerFault, secureUrl, type Send } from "./transport.ts";

export type Client = Pick<SignIn, "issuer" | "clientId">;

export async function discover({ issuer, clientId }: Client, send: Send): Promise<Configuration> {
  const url = secureUrl(issuer);
  try {
    return await discovery(url, clientId, undefined, None(), {
      timeout: ISSUER_TIMEOUT_S,
      execute: url.protocol === "http:" ? [allowInsecureRequests] : [],
      [customFetch]: (address, { method, headers, body, signal }) => {
        const form = body instanceof URLSearchParams ? body.toString() : undefined;
        return send(secureUrl(address).href, { method, headers, body: form, signal });
      },
    });
  } catch (error) {
    throw new UserError(
      `Cannot read the settings of the issuer ${issuer} (${issuerFault(error)}). Check oauth.issuer and the network.`,
    );
  }
}

/** Fields that a refresh leaves out keep their values from `before`. */
export function signInFrom(
  tokens: TokenEndpointResponse & TokenEndpointResponseHelpers,
  before: Client & Partial<SignIn>,
): SignIn {
  const email = tokens.claims()?.email;
  return {
    type: "signIn",
    accessToken: tokens.access_token,
    refreshToken: tokens.refresh_token ?? before.refreshToken ?? null,
    expiresAt: tokens.expires_in === undefined ? null : Date.now() + tokens.expires_in * 1000,
    email: typeof email === "string" ? email : (before.email ?? null),
    issuer: before.issuer,
    clientId: before.clientId,
  };
}

export async function refreshSignIn(signIn: SignIn, refreshToken: string, send: Send): Promise<SignIn> {
  return signInFrom(await refreshTokenGrant(await discover(signIn, send), refreshToken), signIn);
}
