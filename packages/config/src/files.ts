import { chmodSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { decodeText, errorCode, fileErrorReason, UserError } from "@codex/protocol";
import { canonical } from "./paths.ts";

const MAX_FILE_MB = 4;

/** The bytes of a settings or instructions file, or null if there is none. */
export function readOptionalFile(path: string): Buffer | null {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) return null;
    if (stats.size > MAX_FILE_MB * 1024 * 1024) throw new Error(`it is larger than ${MAX_FILE_MB} MB`);
    return readFileSync(path);
  } catch (error) {
    if (errorCode(error) === "ENOTDIR") return null;
    throw new UserError(`Cannot read ${path}: ${fileErrorReason(error)}.`);
  }
}

export function readOptionalText(path: string): string | null {
  const bytes = readOptionalFile(path);
  return bytes && decodeText(bytes);
}

/**
 * Replaces a file in one step, also through a symbolic link. Without `newMode` it keeps the file's mode, and makes a
 * new file private.
 */
export function replaceFile(path: string, content: string, newMode?: number): void {
  const target = canonical(path);
  const draft = `${target}.${process.pid}.tmp`;
  try {
    const mode = statSync(target, { throwIfNoEntry: false })?.mode ?? 0o600;
    if ((mode & 0o200) === 0) throw new Error("it is read-only");
    mkdirSync(dirname(target), { recursive: true, mode: 0o700 });
    writeFileSync(draft, content, { mode: 0o600, flush: true });
    chmodSync(draft, newMode ?? mode & 0o777);
    renameSync(draft, target);
  } catch (error) {
    rmSync(draft, { force: true });
    throw new UserError(`Cannot save ${path}: ${fileErrorReason(error)}.`);
  }
}
