import { basename, join } from "node:path";
import { withFileLock } from "@codex/host";

const TIMEOUT_MS = 30_000;

/**
 * Whatever reads a settings file or folder, changes it and writes it back runs in here, one at a time over all
 * processes. Reading alone needs no lock. Paths with the same last name share one.
 */
export function withSettingsLock<T>(codexHome: string, path: string, change: () => T | Promise<T>): Promise<T> {
  const lock = join(codexHome, "locks", `${basename(path)}.lock`);
  return withFileLock(lock, { subject: path, timeoutMs: TIMEOUT_MS }, change);
}
