import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { errorCode, fileErrorReason, UserError } from "@codex/protocol";
import { openDatabase } from "@codex/state";
import { credentialsFolder } from "./accounts-file.ts";

const PATIENCE_MS = 90_000;
const POLL_MS = 25;

/** Null while another holds it. This is SQLite's lock, which the system releases however the process ends. */
function tryLock(folder: string): { close(): unknown } | null {
  let database: ReturnType<typeof openDatabase> | undefined;
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    database = openDatabase(join(folder, "lock"), 0);
    database.exec("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE");
    return database;
  } catch (error) {
    database?.close();
    if (errorCode(error) === "SQLITE_BUSY") return null;
    if (error instanceof UserError) throw error;
    throw new UserError(`Cannot lock the credentials in ${folder}: ${fileErrorReason(error)}.`);
  }
}

/** Every change to stored credentials runs in here, one at a time over all processes. Reading needs no lock. */
export async function withCredentialsLock<T>(codexHome: string, change: () => T | Promise<T>): Promise<T> {
  const deadline = Date.now() + PATIENCE_MS;
  while (Date.now() < deadline) {
    const lock = tryLock(credentialsFolder(codexHome));
    if (lock) {
      try {
        return await change();
      } finally {
        lock.close();
      }
    }
    await sleep(POLL_MS);
  }
  throw new UserError("Another codex process is changing the stored credentials. End it, or try again later.");
}
