import { chmodSync, existsSync, mkdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { errorCode, UserError, writeFailure } from "@codex/protocol";
import { IS_WINDOWS } from "../windows/platform.ts";
import { realPath } from "./paths.ts";

const RENAME_WAITS_MS = [10, 20, 50, 100, 200, 400, 800];

/** Windows refuses while another program, such as a virus scanner, has either file open. That seldom lasts. */
function renameOver(from: string, to: string): void {
  for (const waitMs of IS_WINDOWS ? RENAME_WAITS_MS : []) {
    try {
      return renameSync(from, to);
    } catch (error) {
      if (!["EPERM", "EACCES", "EBUSY"].includes(errorCode(error) ?? "")) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, waitMs);
    }
  }
  renameSync(from, to);
}

/**
 * Replaces a file in one step, also through a symbolic link. Without `newMode` it keeps the file's mode, and makes a
 * new file private.
 */
export function replaceFile(path: string, content: string | Buffer, newMode?: number): void {
  // A dangling link is replaced, so that it cannot make a file appear somewhere else.
  const target = existsSync(path) ? realPath(path) : path;
  const draft = `${target}.${process.pid}.tmp`;
  try {
    const mode = statSync(target, { throwIfNoEntry: false })?.mode ?? 0o600;
    if ((mode & 0o200) === 0) throw new Error("it is read-only");
    mkdirSync(dirname(target), { recursive: true, mode: 0o700 });
    writeFileSync(draft, content, { mode: 0o600, flush: true });
    chmodSync(draft, newMode ?? mode & 0o777);
    renameOver(draft, target);
  } catch (error) {
    rmSync(draft, { force: true });
    throw new UserError(`Cannot save ${path}: ${writeFailure(error)}`);
  }
}
