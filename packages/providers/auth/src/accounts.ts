// Reads accounts, wherever they are stored.
import { adviceOn, parseJson, type StoredAccount, UserError } from "@codex/protocol";
import { accountsFilePath, type Entry, readEntries } from "./accounts-file.ts";
import { authFilePath, readAuthFile } from "./auth-file.ts";
import {
  type AccountRef,
  type Credential,
  DEFAULT_ACCOUNT,
  type Home,
  loginFlags,
  OPENAI,
  OwnCredential,
} from "./credential.ts";
import { readKeyring } from "./keyring.ts";

export interface ActiveAccount extends AccountRef {
  credential: Credential;
  /** Where it is stored, for messages. */
  origin: string;
  inKeyring: boolean;
}

export const AUTH_FILE_ACCOUNT: AccountRef = { provider: OPENAI, name: DEFAULT_ACCOUNT };

export function isSame(one: AccountRef, other: AccountRef): boolean {
  return one.provider === other.provider && one.name === other.name;
}

export function activeRef(entries: Entry[], provider: string): AccountRef {
  const chosen = entries.find((entry) => entry.provider === provider && entry.chosen);
  return { provider, name: chosen?.name ?? DEFAULT_ACCOUNT };
}

function openEntry({ secret, provider, name }: Entry, { codexHome, env }: Home): ActiveAccount {
  const account = { provider, name };
  if (secret.type !== "keyring") {
    return { ...account, credential: secret, origin: accountsFilePath(codexHome), inKeyring: false };
  }
  const credential = OwnCredential().safeParse(parseJson(readKeyring(secret.item, env))).data;
  if (!credential)
    throw new UserError(`The keyring's item is damaged. ${adviceOn("replaceLogin", loginFlags(account))}`);
  return { ...account, credential, origin: "the keyring", inKeyring: true };
}

/** The stored account that a provider uses. */
export function activeAccount(provider: string, home: Home): ActiveAccount | null {
  const entries = readEntries(home.codexHome);
  const ref = activeRef(entries, provider);
  const entry = entries.find((each) => isSame(each, ref));
  if (!entry) {
    const credential = isSame(ref, AUTH_FILE_ACCOUNT) ? readAuthFile(home.codexHome) : null;
    return credential && { ...ref, credential, origin: authFilePath(home.codexHome), inKeyring: false };
  }
  try {
    return openEntry(entry, home);
  } catch (error) {
    // Another process may have replaced the keyring's item since the file was read.
    if (JSON.stringify(readEntries(home.codexHome)) === JSON.stringify(entries)) throw error;
    return activeAccount(provider, home);
  }
}

/** Holds no secret, and does not open the keyring. */
export function listAccounts(codexHome: string): StoredAccount[] {
  const entries = readEntries(codexHome);
  const describe = (ref: AccountRef, secret: Entry["secret"] | Credential): StoredAccount => ({
    provider: ref.provider,
    name: ref.name,
    active: isSame(ref, activeRef(entries, ref.provider)),
    type: secret.type === "keyring" ? secret.holds : secret.type,
    store: secret.type === "keyring" ? "keyring" : "file",
    email: secret.type === "apiKey" ? null : secret.email,
  });
  const shared = entries.some((entry) => isSame(entry, AUTH_FILE_ACCOUNT)) ? null : readAuthFile(codexHome);
  const own = entries.map((entry) => describe(entry, entry.secret));
  return shared ? [describe(AUTH_FILE_ACCOUNT, shared), ...own] : own;
}

/** Does not open the keyring. Throws a `UserError` for a damaged file. */
export function hasOwnAccount(provider: string, codexHome: string): boolean {
  const entries = readEntries(codexHome);
  const ref = activeRef(entries, provider);
  return entries.some((entry) => isSame(entry, ref));
}
