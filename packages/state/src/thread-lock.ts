import { rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { errorCode, fileErrorReason, UserError } from "@codex/protocol";
import { type Database, openDatabase } from "./database.ts";

export interface ThreadLock {
  release(): void;
}

const ATTEMPTS = 3;

function inodeOf(path: string): number | undefined {
  return statSync(path, { throwIfNoEntry: false })?.ino;
}

/** Null if the file was removed meanwhile: a lock on a file without a name keeps nobody out. */
function lockFile(path: string): Database | null {
  const database = openDatabase(path, 0);
  try {
    const inode = inodeOf(path);
    database.exec("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE");
    if (inode !== undefined && inode === inodeOf(path)) return database;
  } catch (error) {
    database.close();
    if (errorCode(error) !== "SQLITE_NOTADB") throw error;
    rmSync(path, { force: true });
  }
  database.close();
  return null;
}

/**
 * Makes this process a thread's only writer. Node has no file locks of its own, so this takes SQLite's, which the
 * system releases however the process ends.
 */
export function lockThread(codexHome: string, threadId: string): ThreadLock {
  const path = join(codexHome, "thread-locks", `${threadId}.lock`);
  try {
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      const database = lockFile(path);
      if (!database) continue;
      return {
        release(): void {
          rmSync(path, { force: true });
          database.close();
        },
      };
    }
  } catch (error) {
    if (error instanceof UserError) throw error;
    if (errorCode(error) !== "SQLITE_BUSY") {
      throw new UserError(
        `Cannot store threads in ${codexHome}: ${fileErrorReason(error)}. Set CODEX_HOME to a folder that you can write, or pass --ephemeral.`,
      );
    }
  }
  throw new UserError(`Thread ${threadId} is open in another process. Wait for that to end, or fork the thread.`);
}
