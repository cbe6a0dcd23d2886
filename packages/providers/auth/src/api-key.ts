import { adviceOn, UserError } from "@codex/protocol";
import { type ActiveAccount, activeAccount } from "./accounts.ts";
import { DEFAULT_ACCOUNT, type Home, loginFlags, OPENAI } from "./credential.ts";
import type { TokenCommand } from "./run-token-command.ts";
import { commandToken } from "./token-command.ts";

/** Matches a key that was written where a variable's name belongs. Errors must not repeat such a value. */
const LOOKS_LIKE_KEY = /\W|^(?=.*[a-z])(?=.*\d).{30}/;

/** The variables that may hold a key for OpenAI, in order of precedence. */
export const OPENAI_KEY_VARIABLES = ["CODEX_API_KEY", "OPENAI_API_KEY"];

/** Where a provider's key comes from. With none of these set and no stored account, requests carry no key. */
export interface KeySource {
  id: string;
  name: string;
  envKey?: string;
  envKeyInstructions?: string;
  bearerToken?: string;
  /** If set, the command is the only source, and there is no key until it has run. */
  tokenCommand?: TokenCommand;
  requiresOpenaiAuth: boolean;
  /** The provider has other credentials to fall back on, such as a cloud's. */
  isKeyOptional?: boolean;
  oauth?: { issuer?: string; client_id?: string };
}

/** A key, or the access token of a sign-in. */
export interface ApiKey {
  value: string;
  /** Where it was found, for messages. */
  origin: string;
  /** Set where it was stored by a login. */
  account?: ActiveAccount;
}

function apiKey(text: string | null | undefined, origin: string): ApiKey | null {
  const value = text?.trim();
  if (!value) return null;
  if (/[^\x20-\x7e]/.test(value)) {
    throw new UserError(`The key in ${origin} holds a line break or another character that no key has. Copy it again.`);
  }
  return { value, origin };
}

function storedKey(provider: string, home: Home): ApiKey | null {
  const account = activeAccount(provider, home);
  if (!account) return null;
  const { credential, origin } = account;
  const key = apiKey(credential.type === "apiKey" ? credential.key : credential.accessToken, origin);
  return key && { ...key, account };
}

function openaiKey(home: Home): ApiKey | null {
  for (const variable of OPENAI_KEY_VARIABLES) {
    const key = apiKey(home.env[variable], variable);
    if (key) return key;
  }
  return storedKey(OPENAI, home);
}

/**
 * The key to send, if there is one. Throws a `UserError` if what it finds cannot be used.
 * OpenAI's key goes only to a provider that asks for it by `requires_openai_auth` and has none of its own.
 */
export function optionalApiKey(source: KeySource, home: Home): ApiKey | null {
  const { tokenCommand } = source;
  if (tokenCommand) return apiKey(commandToken(tokenCommand, home), `the output of ${tokenCommand.command}`);
  const sharesOpenaiKey = source.requiresOpenaiAuth;
  return (
    (source.envKey ? apiKey(home.env[source.envKey], source.envKey) : null) ??
    apiKey(source.bearerToken, "experimental_bearer_token") ??
    (source.id === OPENAI && sharesOpenaiKey ? null : storedKey(source.id, home)) ??
    (sharesOpenaiKey ? openaiKey(home) : null)
  );
}

/** The key to send, or null for a provider that takes none. Throws a `UserError` if a key is needed and missing. */
export function findApiKey(source: KeySource, codexHome: string, env: NodeJS.ProcessEnv): ApiKey | null {
  const key = optionalApiKey(source, { codexHome, env });
  if (key || source.tokenCommand || source.isKeyOptional) return key;
  const login = loginFlags({ provider: source.id, name: DEFAULT_ACCOUNT });
  if (source.oauth?.issuer)
    throw new UserError(`You are not signed in to ${source.name}. ${adviceOn("signIn", login)}`);
  if (source.envKey && LOOKS_LIKE_KEY.test(source.envKey)) {
    throw new UserError(
      `The env_key of ${source.name} looks like a key. Name a variable there, or store the key ${adviceOn("storeKey", login)}.`,
    );
  }
  if (source.envKey) {
    const advice = source.envKeyInstructions ?? `Set it to your API key, or store one ${adviceOn("storeKey", login)}.`;
    throw new UserError(`${source.name} takes its key from the variable ${source.envKey}, which is not set. ${advice}`);
  }
  if (source.requiresOpenaiAuth) throw new UserError(`No model is set up yet. ${adviceOn("firstModel")}`);
  return null;
}

/** What to do about a key that the provider refused. */
export function refusedKeyAdvice({ origin, account }: ApiKey): string {
  if (!account) return `Check the key in ${origin}.`;
  if (account.credential.type !== "apiKey") return signInAgainAdvice(account);
  return `Check the key in ${origin}, or replace it ${adviceOn("storeKey", loginFlags(account))}.`;
}

export function signInAgainAdvice(account: ActiveAccount): string {
  return account.credential.type === "chatgpt"
    ? `Sign in again with Codex CLI, or store a key ${adviceOn("storeKey")}.`
    : adviceOn("signInAgain", loginFlags(account));
}
