import { join } from "node:path";
import { withFileLock } from "@codex/host";
import { credentialsFolder } from "./accounts-file.ts";

/** A holder may be waiting for a server to renew a token. */
const TIMEOUT_MS = 90_000;

/** Every change to stored credentials runs in here, one at a time over all processes. Reading needs no lock. */
export function withCredentialsLock<T>(codexHome: string, change: () => T | Promise<T>): Promise<T> {
  const folder = credentialsFolder(codexHome);
  return withFileLock(join(folder, "lock"), { subject: `the credentials in ${folder}`, timeoutMs: TIMEOUT_MS }, change);
}
