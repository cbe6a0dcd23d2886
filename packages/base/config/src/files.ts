import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { readRegularFile } from "@codex/host";
import { decodeText, explainIssues, errorCode, errorMessage, fileErrorReason, UserError } from "@codex/protocol";
import type * as z from "zod";

/** The bytes of a settings or instructions file, or null if there is none. */
export function readOptionalFile(path: string): Buffer | null {
  try {
    return statSync(path, { bigint: true, throwIfNoEntry: false }) ? readRegularFile(path) : null;
  } catch (error) {
    if (errorCode(error) === "ENOTDIR") return null;
    throw new UserError(`Cannot read ${path}: ${fileErrorReason(error)}.`);
  }
}

export function readOptionalText(path: string): string | null {
  const bytes = readOptionalFile(path);
  return bytes && decodeText(bytes);
}

/** Null if there is no such file. Throws a `UserError` that names the file and the fault. */
export function readJsonFile<Value>(path: string, schema: z.ZodType<Value>): Value | null {
  const text = readOptionalText(path);
  if (text === null) return null;
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new UserError(`${path} is not valid JSON: ${errorMessage(error)}.`);
  }
  const parsed = schema.safeParse(value);
  if (!parsed.success) throw new UserError(`${path} is not valid: ${explainIssues(parsed.error)}.`);
  return parsed.data;
}

/** The paths of a folder's entries, in the order of their names. For a file, that file alone. */
export function pathsIn(path: string): string[] {
  if (statSync(path).isFile()) return [path];
  const names = readdirSync(path).sort();
  return names.map((name) => join(path, name));
}
