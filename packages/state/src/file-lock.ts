// Locks between processes. Node has none of its own, so these are SQLite's, which the system releases however a process ends.
import { rmSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { errorCode, storageFailure, timeoutSignal, UserError } from "@codex/protocol";
import { type Database, openDatabase } from "./database.ts";

const POLL_MS = 20;

export interface FileLock {
  release(): void;
}

/** Null while another holds it, in this process or any other. The file is made if it is missing, and stays empty. */
export function tryLock(path: string): FileLock | null {
  let database: Database | undefined;
  try {
    database = openDatabase(path, 0);
    database.exec("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE");
    return { release: () => void database?.close() };
  } catch (error) {
    database?.close();
    if (errorCode(error) === "SQLITE_BUSY") return null;
    if (errorCode(error) !== "SQLITE_NOTADB") throw error;
    // Nobody can hold a lock on a file that something else has written to.
    rmSync(path, { force: true });
    return tryLock(path);
  }
}

interface Waiting {
  /** What the lock guards, for an error. */
  subject: string;
  patienceMs: number;
}

async function waitForLock(path: string, { subject, patienceMs }: Waiting): Promise<FileLock> {
  const patience = timeoutSignal(patienceMs);
  do {
    try {
      const lock = tryLock(path);
      if (lock) return lock;
    } catch (error) {
      throw error instanceof UserError ? error : new UserError(`Cannot change ${subject}: ${storageFailure(error)}`);
    }
    // At random, since two that try at the same moment can both fail.
    await sleep(Math.random() * POLL_MS);
  } while (!patience.aborted);
  throw new UserError(`Another codex process is changing ${subject}. End it, or try again later.`);
}

/** Runs `work` while nobody else holds the lock at `path`. `work` must not ask for the same lock. */
export async function withFileLock<T>(path: string, waiting: Waiting, work: () => T | Promise<T>): Promise<T> {
  const lock = await waitForLock(path, waiting);
  try {
    return await work();
  } finally {
    lock.release();
  }
}
