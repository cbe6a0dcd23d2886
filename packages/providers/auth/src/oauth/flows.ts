// The two ways to sign in: in a browser on this machine, and with a code on any device.
import { adviceOn, UserError } from "@codex/protocol";
import type { OwnCredential, SignIn } from "../credential.ts";
import { type Client, discover, signInFrom } from "./issuer.ts";
import {
  authorizationCodeGrant,
  buildAuthorizationUrl,
  calculatePKCECodeChallenge,
  initiateDeviceAuthorization,
  pollDeviceAuthorizationGrant,
  randomPKCECodeVerifier,
  randomState,
} from "./openid-client.lazy.ts";
import { listenForRedirect } from "./redirect-listener.ts";
import { issuerFault, secureUrl, type Send } from "./transport.ts";

const DEFAULT_SCOPES = ["openid", "email", "offline_access"];

export interface FlowOptions extends Client {
  scopes?: string[];
  redirectPort?: number;
  send: Send;
  /** Ends the wait for the user. */
  signal: AbortSignal;
}

export interface Flow {
  /** The page that the user has to open. */
  url: string;
  /** What the user enters there, in the device flow. */
  userCode: string | null;
  /** Waits for the user. Call it once. */
  finish(): Promise<OwnCredential>;
}

function failed(error: unknown, secrets: (string | null)[] = []): never {
  throw new UserError(
    `The sign-in failed (${issuerFault(error, secrets)}). Try again, or check the provider's oauth settings.`,
  );
}

export async function startBrowserFlow(options: FlowOptions): Promise<Flow> {
  const { scopes = DEFAULT_SCOPES, redirectPort = 0, send, signal } = options;
  const issuer = await discover(options, send);
  const page = issuer.serverMetadata().authorization_endpoint;
  if (!page) throw new UserError(`${options.issuer} offers no sign-in by browser. ${adviceOn("deviceSignIn")}`);
  secureUrl(page);
  const [verifier, state] = [randomPKCECodeVerifier(), randomState()];
  const { redirectUri, arrival } = await listenForRedirect(redirectPort, state, signal);
  const url = buildAuthorizationUrl(issuer, {
    redirect_uri: redirectUri,
    scope: scopes.join(" "),
    state,
    code_challenge: await calculatePKCECodeChallenge(verifier),
    code_challenge_method: "S256",
    // OpenID Connect gives a refresh token only with this.
    ...(scopes.includes("offline_access") && { prompt: "consent" }),
  });
  return {
    url: url.href,
    userCode: null,
    async finish(): Promise<SignIn> {
      const redirect = await arrival;
      if (!redirect) throw new UserError("The browser did not come back from the sign-in page. Try again.");
      const checks = { pkceCodeVerifier: verifier, expectedState: state };
      const tokens = await authorizationCodeGrant(issuer, redirect, checks).catch((error: unknown) =>
        failed(error, [verifier, redirect.searchParams.get("code")]),
      );
      return signInFrom(tokens, options);
    },
  };
}

export async function startDeviceFlow(options: FlowOptions): Promise<Flow> {
  const { scopes = DEFAULT_SCOPES, send, signal } = options;
  const issuer = await discover(options, send);
  if (!issuer.serverMetadata().device_authorization_endpoint) {
    throw new UserError(`${options.issuer} offers no sign-in by device code. Sign in with the browser.`);
  }
  const grant = await initiateDeviceAuthorization(issuer, { scope: scopes.join(" ") }).catch(failed);
  return {
    url: secureUrl(grant.verification_uri).href,
    userCode: grant.user_code,
    async finish(): Promise<SignIn> {
      const tokens = await pollDeviceAuthorizationGrant(issuer, grant, undefined, { signal }).catch((error: unknown) =>
        failed(error, [grant.device_code]),
      );
      return signInFrom(tokens, options);
    },
  };
}
