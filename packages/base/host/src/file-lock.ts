// The lock between processes. Node has no file locks, so this uses SQLite's, which the system releases however a process ends.
import { rmSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { errorCode, storageFailure, timeoutSignal, tryOr, UserError } from "@codex/protocol";
import { type Database, openDatabase } from "./sqlite.ts";
import { IS_WINDOWS } from "./windows/platform.ts";

const POLL_MS = 20;

const LOCK_SQL = {
  exclusive: "PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE",
  shared: "BEGIN; SELECT count(*) FROM sqlite_master",
};

/** Keep a reference until it is released: the garbage collector would release it too. */
export interface FileLock {
  release(): void;
}

/** Null if the lock is held, in this process or any other. The file is made if it is missing, and stays empty. */
export function tryLock(path: string, mode: keyof typeof LOCK_SQL = "exclusive"): FileLock | null {
  let database: Database | undefined;
  try {
    database = openDatabase(path, 0);
    database.exec(LOCK_SQL[mode]);
    return { release: () => void database?.close() };
  } catch (error) {
    database?.close();
    if (errorCode(error) === "SQLITE_BUSY") return null;
    if (errorCode(error) !== "SQLITE_NOTADB") throw error;
    // Something else has written to the file, so nobody can hold a lock on it.
    rmSync(path, { force: true });
    return tryLock(path, mode);
  }
}

/** Releases `lock` and removes its file. Whoever takes such a lock must check that the file is still the one it opened. */
export function releaseAndRemove(lock: FileLock, path: string): void {
  if (!IS_WINDOWS) rmSync(path, { force: true });
  lock.release();
  // Windows removes no file that SQLite has open. So this fails if the next holder has it, and then it must stay.
  if (IS_WINDOWS) tryOr(() => rmSync(path, { force: true }), undefined);
}

export interface LockOptions {
  /** What the lock guards, as an error names it. */
  subject: string;
  /** Without it, the wait ends only through `signal`. */
  timeoutMs?: number;
  signal?: AbortSignal;
  /** Called once, if another process turns out to hold the lock. */
  onWait?: () => void;
}

async function waitForLock(path: string, { subject, timeoutMs, signal, onWait }: LockOptions): Promise<FileLock> {
  const timeout = timeoutMs === undefined ? undefined : timeoutSignal(timeoutMs);
  for (let attempt = 0; !timeout?.aborted; attempt++) {
    try {
      const lock = tryLock(path);
      if (lock) return lock;
    } catch (error) {
      throw error instanceof UserError ? error : new UserError(`Cannot change ${subject}: ${storageFailure(error)}`);
    }
    // Two processes that try at the same moment can both fail. So the first miss proves nothing, and the pause is random.
    if (attempt === 1) onWait?.();
    await sleep(Math.random() * POLL_MS, undefined, { signal });
  }
  throw new UserError(`Another codex process is changing ${subject}. End it, or try again later.`);
}

/** Runs `work` while nobody else holds the lock at `path`. `work` must not ask for the same lock. */
export async function withFileLock<T>(path: string, options: LockOptions, work: () => T | Promise<T>): Promise<T> {
  const lock = await waitForLock(path, options);
  try {
    return await work();
  } finally {
    lock.release();
  }
}
