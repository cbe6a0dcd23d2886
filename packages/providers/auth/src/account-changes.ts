// Stores, chooses and removes accounts.
import { randomUUID } from "node:crypto";
import { adviceOn, UserError } from "@codex/protocol";
import { DamagedAccounts, type Entry, readEntries, writeEntries } from "./accounts-file.ts";
import { activeRef, AUTH_FILE_ACCOUNT, isSame, listAccounts } from "./accounts.ts";
import { authFilePath, dropOpenaiKey, removeSecretFile, storeOpenaiKey } from "./auth-file.ts";
import type { AccountRef, Home, OwnCredential } from "./credential.ts";
import { removeFromKeyring, writeKeyring } from "./keyring.ts";
import { withCredentialsLock } from "./lock.ts";

export type Store = "file" | "keyring" | "auto";

export interface Removal {
  removed: AccountRef[];
  /** What could not be taken out of the keyring. */
  warnings: string[];
}

async function storeSecret(
  credential: OwnCredential,
  ref: AccountRef,
  store: Store,
  { env }: Home,
): Promise<Entry["secret"]> {
  if (store === "file") return credential;
  const item = randomUUID();
  try {
    await writeKeyring(item, `codex: ${ref.provider}, ${ref.name}`, JSON.stringify(credential), env);
  } catch (error) {
    if (store === "auto") return credential;
    throw error;
  }
  const email = credential.type === "signIn" ? credential.email : null;
  return { type: "keyring", item, holds: credential.type, email };
}

/** A keyring that cannot be reached must not stop a logout. Returns a warning for each item that may remain. */
async function clearKeyring(entries: Entry[], { env }: Home): Promise<string[]> {
  const warnings: string[] = [];
  for (const { provider, name, secret } of entries) {
    try {
      if (secret.type === "keyring") await removeFromKeyring(secret.item, env);
    } catch {
      warnings.push(
        `The keyring may still hold "codex: ${provider}, ${name}". Remove that item with the keyring's own app.`,
      );
    }
  }
  return warnings;
}

function withChosen(entries: Entry[], ref: AccountRef): Entry[] {
  return entries.map((entry) => (entry.provider === ref.provider ? { ...entry, chosen: isSame(entry, ref) } : entry));
}

/** The caller holds the lock. The account becomes its provider's active one. */
export async function writeAccount(
  ref: AccountRef,
  credential: OwnCredential,
  store: Store,
  home: Home,
): Promise<void> {
  const { codexHome } = home;
  const before = readEntries(codexHome);
  const others = before.filter((entry) => !isSame(entry, ref));
  const secret = await storeSecret(credential, ref, store, home);
  if (isSame(ref, AUTH_FILE_ACCOUNT) && secret.type === "apiKey") {
    storeOpenaiKey(codexHome, secret.key);
    writeEntries(codexHome, withChosen(others, ref));
  } else {
    writeEntries(
      codexHome,
      withChosen([...others, { provider: ref.provider, name: ref.name, chosen: true, secret }], ref),
    );
    if (isSame(ref, AUTH_FILE_ACCOUNT) && credential.type === "apiKey") dropOpenaiKey(codexHome);
  }
  const replaced = before.filter((entry) => isSame(entry, ref));
  await clearKeyring(replaced, home);
}

export function storeAccount(ref: AccountRef, credential: OwnCredential, store: Store, home: Home): Promise<void> {
  return withCredentialsLock(home.codexHome, () => writeAccount(ref, credential, store, home));
}

/** `provider` is needed only where several have an account of that name. */
export function chooseAccount(name: string, provider: string | null, { codexHome }: Home): Promise<AccountRef> {
  return withCredentialsLock(codexHome, () => {
    const matches = listAccounts(codexHome).filter(
      (each) => each.name === name && (provider ?? each.provider) === each.provider,
    );
    const [match] = matches;
    if (!match)
      throw new UserError(
        `There is no account "${name}"${provider ? ` for ${provider}` : ""}. ${adviceOn("accounts")}`,
      );
    if (matches.length > 1) {
      const providers = matches.map((each) => each.provider).join(", ");
      throw new UserError(`Several providers have an account "${name}": ${providers}. Name one with --provider.`);
    }
    writeEntries(codexHome, withChosen(readEntries(codexHome), match));
    return { provider: match.provider, name };
  });
}

async function removeWhere(entries: Entry[], matches: (ref: AccountRef) => boolean, home: Home): Promise<Removal> {
  const gone = entries.filter(matches);
  const kept = entries.filter((entry) => !matches(entry));
  writeEntries(home.codexHome, kept);
  const removed = gone.map(({ provider, name }) => ({ provider, name }));
  const hadAuthFile = matches(AUTH_FILE_ACCOUNT) && removeSecretFile(authFilePath(home.codexHome));
  if (hadAuthFile && !removed.some((ref) => isSame(ref, AUTH_FILE_ACCOUNT))) removed.unshift(AUTH_FILE_ACCOUNT);
  return { removed, warnings: await clearKeyring(gone, home) };
}

/** With no name, it removes the provider's active account. */
export function removeAccount(provider: string, name: string | null, home: Home): Promise<Removal> {
  return withCredentialsLock(home.codexHome, () => {
    const entries = readEntries(home.codexHome);
    const target = name === null ? activeRef(entries, provider) : { provider, name };
    return removeWhere(entries, (ref) => isSame(ref, target), home);
  });
}

/** Removes one provider's accounts. With null it removes every account, and also clears a damaged file. */
export function removeAllAccounts(provider: string | null, home: Home): Promise<Removal> {
  return withCredentialsLock(home.codexHome, () => {
    let entries: Entry[] = [];
    try {
      entries = readEntries(home.codexHome);
    } catch (error) {
      if (provider !== null || !(error instanceof DamagedAccounts)) throw error;
    }
    return removeWhere(entries, (ref) => provider === null || ref.provider === provider, home);
  });
}
