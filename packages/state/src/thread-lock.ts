import { statSync } from "node:fs";
import { join } from "node:path";
import { type FileLock, releaseAndRemove, tryLock } from "@codex/host";
import { adviceOn, storageFailure, UserError } from "@codex/protocol";

const ATTEMPTS = 4;

function inodeOf(path: string): number | undefined {
  return statSync(path, { throwIfNoEntry: false })?.ino;
}

/** Makes this process a thread's only writer. */
export function lockThread(codexHome: string, threadId: string): FileLock {
  const path = join(codexHome, "thread-locks", `${threadId}.lock`);
  try {
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      const inode = inodeOf(path);
      const lock = tryLock(path);
      if (!lock) break;
      // The last holder may have removed the file meanwhile, and a lock on an unlinked file excludes nobody.
      if (inode !== undefined && inode === inodeOf(path)) {
        return { release: () => releaseAndRemove(lock, path) };
      }
      lock.release();
    }
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw new UserError(`Cannot store threads in ${codexHome}: ${storageFailure(error)}${adviceOn("ephemeral")}`);
  }
  throw new UserError(`Thread ${threadId} is open in another process. Wait for that to end, or fork the thread.`);
}
