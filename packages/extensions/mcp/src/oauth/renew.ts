import { issuerFault, withCredentialsLock } from "@codex/auth";
import { isRecord, timeoutSignal, UserError } from "@codex/protocol";
import { fetchUntil } from "../client/fetch.ts";
import { refreshAuthorization } from "../client/sdk.lazy.ts";
import { SignInNeeded } from "../errors.ts";
import type { ServerSettings } from "../settings.ts";
import { readSignIn, saveSignIn, tokenFields } from "./store.ts";

export const ISSUER_TIMEOUT_MS = 20_000;
const FINAL_REFUSALS: unknown[] = ["invalid_grant", "invalid_client", "unauthorized_client"];

/** Gives an access token in place of `stale`. A refresh token may work only once, so processes take turns. */
export function renewSignIn(codexHome: string, settings: ServerSettings, stale: string): Promise<string> {
  return withCredentialsLock(codexHome, async () => {
    const signIn = readSignIn(codexHome, settings);
    if (signIn && signIn.accessToken !== stale) return signIn.accessToken;
    if (!signIn?.refreshToken) throw new SignInNeeded(settings.name);
    const { issuer, refreshToken, client, resource } = signIn;
    const tokens = await refreshAuthorization(issuer, {
      metadata: {
        issuer,
        authorization_endpoint: issuer,
        token_endpoint: signIn.tokenEndpoint,
        token_endpoint_auth_methods_supported: signIn.authMethods,
        response_types_supported: ["code"],
      },
      clientInformation: client,
      refreshToken,
      resource,
      fetchFn: fetchUntil(timeoutSignal(ISSUER_TIMEOUT_MS)),
    }).catch((error: unknown) => {
      if (isRecord(error) && FINAL_REFUSALS.includes(error.code)) throw new SignInNeeded(settings.name);
      throw new UserError(
        `Its sign-in could not be renewed: ${issuerFault(error, [refreshToken, client.client_secret ?? null])}.`,
      );
    });
    saveSignIn(codexHome, settings, { ...signIn, ...tokenFields(tokens) });
    return tokens.access_token;
  });
}
