// Keeps a sign-in's access token usable.
import { isRecord, parseJson, timeoutSignal, UserError } from "@codex/protocol";
import { writeAccount } from "./account-changes.ts";
import { type ActiveAccount, activeAccount } from "./accounts.ts";
import { type ApiKey, type KeySource, signInAgainAdvice } from "./api-key.ts";
import { ChatgptTokens, storeChatgptTokens } from "./auth-file.ts";
import type { ChatgptSignIn, Home, SignIn } from "./credential.ts";
import { withCredentialsLock } from "./lock.ts";
import { ISSUER_TIMEOUT_S, issuerFault, secureUrl, type Send } from "./oauth/transport.ts";

export interface RefreshOptions extends Home {
  send: Send;
  /** For a sign-in in auth.json whose tokens do not name their issuer or client. */
  oauth: KeySource["oauth"];
}

export function signInOf(key: ApiKey | null): SignIn | ChatgptSignIn | null {
  const credential = key?.account?.credential;
  return credential && credential.type !== "apiKey" ? credential : null;
}

export function expiresWithin(key: ApiKey | null, milliseconds: number): boolean {
  return (signInOf(key)?.expiresAt ?? Infinity) <= Date.now() + milliseconds;
}

/** ChatGPT's issuer takes JSON, where the standard has a form. */
async function refreshChatgpt(signIn: ChatgptSignIn, { env, oauth, send }: RefreshOptions): Promise<ChatgptTokens> {
  const issuer = signIn.issuer ?? oauth?.issuer;
  const clientId = signIn.clientId ?? oauth?.client_id;
  const address = env.CODEX_REFRESH_TOKEN_URL_OVERRIDE || (issuer && `${issuer.replace(/\/$/, "")}/oauth/token`);
  if (!address || !clientId)
    throw new Error("neither its tokens nor the oauth settings name an issuer and a client id");
  const response = await send(secureUrl(address).href, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ client_id: clientId, grant_type: "refresh_token", refresh_token: signIn.refreshToken }),
    signal: timeoutSignal(ISSUER_TIMEOUT_S * 1000),
  });
  const body = parseJson(await response.text());
  const tokens = ChatgptTokens().safeParse(body).data;
  if (response.ok && tokens) return tokens;
  const error = isRecord(body) ? body.error : null;
  const code = isRecord(error) ? error.code : error;
  throw new Error(`the issuer answered ${response.status}${typeof code === "string" ? `, ${code}` : ""}`);
}

async function refresh(account: ActiveAccount, signIn: SignIn | ChatgptSignIn, options: RefreshOptions): Promise<void> {
  const { accessToken, refreshToken } = signIn;
  try {
    if (!refreshToken) throw new Error("the issuer gave no refresh token");
    if (signIn.type === "chatgpt") return storeChatgptTokens(options.codexHome, await refreshChatgpt(signIn, options));
    const { refreshSignIn } = await import("./oauth/issuer.ts");
    const fresh = await refreshSignIn(signIn, refreshToken, options.send);
    await writeAccount(account, fresh, account.inKeyring ? "keyring" : "file", options);
  } catch (error) {
    const reason = issuerFault(error, [accessToken, refreshToken]);
    throw new UserError(
      `The sign-in to ${account.provider} cannot be renewed: ${reason}. ${signInAgainAdvice(account)}`,
    );
  }
}

/**
 * Replaces the access token `stale`, unless another process or thread already has. An issuer may end the whole
 * sign-in when a refresh token is used twice, so the account is read again under the lock.
 */
export async function renewToken(stale: ApiKey, options: RefreshOptions): Promise<void> {
  const provider = stale.account?.provider;
  if (provider === undefined) return;
  await withCredentialsLock(options.codexHome, async () => {
    const account = activeAccount(provider, options);
    if (!account || account.credential.type === "apiKey") return;
    if (account.credential.accessToken === stale.value) await refresh(account, account.credential, options);
  });
}
