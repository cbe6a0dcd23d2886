// credentials/accounts.json: every account but the one in auth.json.
import { join } from "node:path";
import { readOptionalText } from "@codex/config";
import { adviceOn, type Infer, isRecord, lazy, parseJson, UserError } from "@codex/protocol";
import * as z from "zod";
import { removeSecretFile, writeSecretFile } from "./auth-file.ts";
import { OwnCredential } from "./credential.ts";

const VERSION = 1;

const InKeyring = lazy(() =>
  z.object({
    type: z.literal("keyring"),
    item: z.uuid(),
    holds: z.enum(["apiKey", "signIn"]),
    email: z.string().nullable(),
  }),
);

const Entry = lazy(() =>
  z.object({
    provider: z.string(),
    name: z.string(),
    /** Where no account of a provider is chosen, the one named `default` is used. */
    chosen: z.boolean(),
    secret: z.union([OwnCredential(), InKeyring()]),
  }),
);
export type Entry = Infer<typeof Entry>;

const AccountsFile = lazy(() => z.object({ version: z.literal(VERSION), accounts: z.array(Entry()) }));

export class DamagedAccounts extends UserError {}

/** The sandbox hides this whole folder. */
export function credentialsFolder(codexHome: string): string {
  return join(codexHome, "credentials");
}

export function accountsFilePath(codexHome: string): string {
  return join(credentialsFolder(codexHome), "accounts.json");
}

export function readEntries(codexHome: string): Entry[] {
  const file = accountsFilePath(codexHome);
  const text = readOptionalText(file);
  if (text === null) return [];
  const content = parseJson(text);
  if (isRecord(content) && typeof content.version === "number" && content.version > VERSION) {
    throw new UserError(`${file} was written by a later version of codex. Upgrade to use it.`);
  }
  const stored = AccountsFile().safeParse(content).data;
  if (!stored) throw new DamagedAccounts(`${file} is damaged. Correct it, ${adviceOn("damagedAccounts")}`);
  return stored.accounts;
}

export function writeEntries(codexHome: string, accounts: Entry[]): void {
  const file = accountsFilePath(codexHome);
  if (accounts.length === 0) removeSecretFile(file);
  else writeSecretFile(file, { version: VERSION, accounts });
}
