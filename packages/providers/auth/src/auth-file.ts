// auth.json, in Codex CLI's format. Fields that we do not know stay as they are.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { readOptionalText } from "@codex/config";
import { replaceFile } from "@codex/host";
import {
  adviceOn,
  errorCode,
  fileErrorReason,
  type Infer,
  isRecord,
  lazy,
  parseJson,
  UserError,
} from "@codex/protocol";
import * as z from "zod";
import type { ChatgptSignIn, Credential } from "./credential.ts";

export const ChatgptTokens = lazy(() =>
  z.object({
    access_token: z.string().min(1),
    id_token: z.string().nullish(),
    refresh_token: z.string().nullish(),
    account_id: z.string().nullish(),
  }),
);
export type ChatgptTokens = Infer<typeof ChatgptTokens>;

const AuthFile = lazy(() =>
  z.object({ auth_mode: z.string().nullish(), OPENAI_API_KEY: z.string().nullish(), tokens: z.unknown().optional() }),
);

const Claims = lazy(() => {
  const text = z.string().optional().catch(undefined);
  const account = z.object({ chatgpt_account_id: text, chatgpt_plan_type: text });
  return z.object({
    iss: text,
    client_id: text,
    email: text,
    aud: z
      .union([z.string(), z.array(z.string())])
      .optional()
      .catch(undefined),
    exp: z.number().optional().catch(undefined),
    "https://api.openai.com/auth": account.optional().catch(undefined),
  });
});

export function authFilePath(codexHome: string): string {
  return join(codexHome, "auth.json");
}

/** The signature is not checked: the claims only say where and when to refresh the user's own token. */
function claimsOf(token: string | null | undefined): Infer<typeof Claims> {
  const payload = Buffer.from(token?.split(".")[1] ?? "", "base64url").toString("utf8");
  return Claims().safeParse(parseJson(payload)).data ?? {};
}

function chatgptSignIn(tokens: ChatgptTokens): ChatgptSignIn {
  const access = claimsOf(tokens.access_token);
  const identity = claimsOf(tokens.id_token);
  const account = identity["https://api.openai.com/auth"];
  return {
    type: "chatgpt",
    accessToken: tokens.access_token,
    refreshToken: tokens.refresh_token || null,
    expiresAt: access.exp === undefined ? null : access.exp * 1000,
    email: identity.email ?? null,
    issuer: identity.iss ?? access.iss ?? null,
    clientId: access.client_id ?? [identity.aud].flat()[0] ?? null,
    accountId: tokens.account_id ?? account?.chatgpt_account_id ?? null,
    planType: account?.chatgpt_plan_type ?? null,
  };
}

export function readAuthFile(codexHome: string): Credential | null {
  const file = authFilePath(codexHome);
  const text = readOptionalText(file);
  if (text === null) return null;
  const stored = AuthFile().safeParse(parseJson(text)).data;
  const tokens = ChatgptTokens().safeParse(stored?.tokens).data;
  const key = stored?.OPENAI_API_KEY?.trim();
  if (key && !(tokens && stored?.auth_mode === "chatgpt")) return { type: "apiKey", key };
  if (tokens) return chatgptSignIn(tokens);
  if (stored && !stored.tokens) return null;
  throw new UserError(`${file} is damaged. ${adviceOn("damagedKey")}`);
}

function fieldsOf(codexHome: string): Record<string, unknown> {
  const fields = parseJson(readOptionalText(authFilePath(codexHome)) ?? "");
  return isRecord(fields) ? fields : {};
}

export function writeSecretFile(file: string, content: object): void {
  replaceFile(file, `${JSON.stringify(content, null, 2)}\n`, 0o600);
}

/** Returns whether there was such a file. */
export function removeSecretFile(file: string): boolean {
  try {
    rmSync(file);
    return true;
  } catch (error) {
    if (errorCode(error) === "ENOENT") return false;
    throw new UserError(`Cannot remove ${file}: ${fileErrorReason(error)}.`);
  }
}

export function storeOpenaiKey(codexHome: string, key: string): void {
  writeSecretFile(authFilePath(codexHome), { ...fieldsOf(codexHome), auth_mode: "apikey", OPENAI_API_KEY: key });
}

/** Removes the key once a newer one is stored elsewhere. Codex CLI's own sign-in stays. */
export function dropOpenaiKey(codexHome: string): void {
  const fields = fieldsOf(codexHome);
  const file = authFilePath(codexHome);
  if (!fields.OPENAI_API_KEY) return;
  if (fields.tokens) writeSecretFile(file, { ...fields, auth_mode: "chatgpt", OPENAI_API_KEY: null });
  else removeSecretFile(file);
}

export function storeChatgptTokens(codexHome: string, fresh: ChatgptTokens): void {
  const fields = fieldsOf(codexHome);
  const given = Object.entries(fresh).filter(([, value]) => value);
  const tokens = { ...(isRecord(fields.tokens) ? fields.tokens : {}), ...Object.fromEntries(given) };
  writeSecretFile(authFilePath(codexHome), { ...fields, tokens, last_refresh: new Date().toISOString() });
}
