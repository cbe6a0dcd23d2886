// auth.json, in Codex CLI's format.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { readOptionalText, replaceFile } from "@codex/config";
import { fileErrorReason, isRecord, parseJson, UserError } from "@codex/protocol";

const PRIVATE_MODE = 0o600;

export function authFilePath(codexHome: string): string {
  return join(codexHome, "auth.json");
}

/** What else the file holds, such as Codex CLI's own sign-in, stays. */
export function storeApiKey(codexHome: string, text: string): void {
  const key = text.trim();
  if (!/^[\x21-\x7e]+$/.test(key)) {
    throw new UserError("The API key is empty, or holds a space or another character that no key has. Copy it again.");
  }
  const file = authFilePath(codexHome);
  const before = parseJson(readOptionalText(file) ?? "");
  const stored = { ...(isRecord(before) ? before : {}), auth_mode: "apikey", OPENAI_API_KEY: key };
  replaceFile(file, `${JSON.stringify(stored, null, 2)}\n`, PRIVATE_MODE);
}

export function removeCredentials(codexHome: string): void {
  const file = authFilePath(codexHome);
  try {
    rmSync(file, { force: true });
  } catch (error) {
    throw new UserError(`Cannot remove ${file}: ${fileErrorReason(error)}.`);
  }
}
