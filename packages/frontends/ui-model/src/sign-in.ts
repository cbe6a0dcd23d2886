// Logins and the set-up of a provider, from a front end's side.
import {
  type NotificationParams,
  type ProviderSetup,
  type Result,
  type StoredAccount,
  UserError,
} from "@codex/protocol";
import type { AppServerClient } from "@codex/app-server-client/browser";

export interface SignInRequest {
  type: "chatgpt" | "chatgptDeviceCode";
  provider?: string;
  account?: string;
}

export interface PendingSignIn {
  url: string;
  userCode: string | null;
  /** Resolves with null on success, and otherwise with the reason. */
  failure: Promise<string | null>;
  cancel(): Promise<unknown>;
}

export async function startSignIn(client: AppServerClient, request: SignInRequest): Promise<PendingSignIn> {
  // The end may arrive right behind the response, before this function goes on.
  const ends: NotificationParams<"account/login/completed">[] = [];
  let onEnd = (): void => {};
  const stopListening = client.onNotification(({ method, params }) => {
    if (method !== "account/login/completed") return;
    ends.push(params);
    onEnd();
  });
  try {
    const started = await client.request("account/login/start", request);
    if (started.type === "apiKey") throw new UserError("The server did not start a sign-in.");
    const { loginId } = started;
    const ended = new Promise<string | null>((resolve) => {
      onEnd = (): void => {
        const end = ends.find((each) => each.loginId === loginId);
        if (end) resolve(end.success ? null : (end.error ?? "The sign-in failed."));
      };
      onEnd();
    });
    return {
      url: started.type === "chatgpt" ? started.authUrl : started.verificationUrl,
      userCode: started.type === "chatgpt" ? null : started.userCode,
      failure: Promise.race([ended, client.lost]).finally(stopListening),
      cancel: () => client.request("account/login/cancel", { loginId }),
    };
  } catch (error) {
    stopListening();
    throw error;
  }
}

/** Such as "an API key, in the keyring". */
export function accountText({ type, email, store }: StoredAccount): string {
  const kind = { apiKey: "an API key", signIn: "a sign-in", chatgpt: "a ChatGPT sign-in" }[type];
  return `${kind}${email ? ` as ${email}` : ""}${store === "keyring" ? ", in the keyring" : ""}`;
}

export const CHATGPT_NOTE =
  "To use a ChatGPT plan, sign in with OpenAI's Codex CLI (npx @openai/codex login), then start codex again. It uses that sign-in.";

/** What to ask before a login takes the place of a stored one. Null if there is none. */
export async function replacementQuestion(
  client: AppServerClient,
  { provider, account }: Pick<ProviderSetup, "provider" | "account">,
): Promise<string | null> {
  const { accounts } = await client.request("account/list", {});
  const stored = accounts.find((each) => each.provider === provider && each.name === (account ?? "default"));
  return stored ? `${stored.provider} (${stored.name}) already has ${accountText(stored)}. Replace it?` : null;
}

/** The set-up with the address and the wire that its check arrived at. */
export function checkedSetup(setup: ProviderSetup, found: Result<"modelProvider/setup/check"> | null): ProviderSetup {
  return { ...setup, address: setup.address && (found?.address ?? setup.address), wire: found?.wire ?? setup.wire };
}
