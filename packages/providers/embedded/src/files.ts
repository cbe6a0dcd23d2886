import { readRegularFile, replaceFile } from "@codex/host";
import { decodeText, describeIssues, errorCode, errorMessage, fileErrorReason, UserError } from "@codex/protocol";
import type * as z from "zod";

/** A tokenizer's file can have tens of megabytes. */
const MAX_FILE_BYTES = 256 * 1024 * 1024;

/** A file's text without its BOM, or undefined where there is no such file. */
export async function readOptionalText(path: string): Promise<string | undefined> {
  try {
    return decodeText(readRegularFile(path, MAX_FILE_BYTES));
  } catch (error) {
    if (errorCode(error) === "ENOENT") return undefined;
    throw new UserError(`Cannot read ${path}: ${fileErrorReason(error)}.`);
  }
}

/** Parses and validates JSON. `source` names it in an error, and `remedy` ends that error. */
export function parseChecked<T>(text: string, schema: z.ZodType<T>, source: string, remedy: string): T {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new UserError(`${source} is not valid JSON (${errorMessage(error)}). ${remedy}`);
  }
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  throw new UserError(`${source} has unexpected content (${describeIssues(result.error).slice(0, 300)}). ${remedy}`);
}

export async function readOptionalJson<T>(path: string, schema: z.ZodType<T>, remedy: string): Promise<T | undefined> {
  const text = await readOptionalText(path);
  return text === undefined ? undefined : parseChecked(text, schema, path, remedy);
}

/** Replaces a file in one step. The caller holds a lock that covers it. */
export function writeJson(path: string, value: unknown): void {
  replaceFile(path, `${JSON.stringify(value, null, 2)}\n`, 0o644);
}
