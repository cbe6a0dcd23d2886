import { accessSync, constants, lstatSync } from "node:fs";
import { ancestors, isWithin, statsOf } from "@codex/host";
import type { Confinement } from "@codex/protocol";

/**
 * True if a folder's mode keeps us from checking whether `path` exists. A command can set that mode, and undo it later.
 */
export function isUnsearchable(path: string): boolean {
  try {
    lstatSync(path, { throwIfNoEntry: false });
    return false;
  } catch (error) {
    return error instanceof Error && "code" in error && error.code === "EACCES";
  }
}

/** The length of the most specific rule that covers `path`, or 0 if none does. */
function closest(rules: string[], path: string): number {
  let longest = 0;
  for (const rule of rules) if (rule.length > longest && isWithin(rule, path)) longest = rule.length;
  return longest;
}

/** Takes a real path. The most specific rule decides, and hiding wins a tie. */
export function canRead({ hidden, readable = [] }: Pick<Confinement, "hidden" | "readable">, path: string): boolean {
  const hiding = closest(hidden, path);
  return hiding === 0 || closest(readable, path) > hiding;
}

/** Takes a real path. The most specific rule decides, so a writable root inside a protected folder is writable. */
export function canWrite(confinement: Confinement, path: string): boolean {
  return canRead(confinement, path) && closest(confinement.writable, path) > closest(confinement.protected, path);
}

/**
 * Whether a file tool may write `path`. It never writes a repository's `.git`, however deep that lies, unless the user
 * has named the folder, or one inside it, as writable.
 */
export function canEdit(confinement: Confinement, path: string): boolean {
  if (!canWrite(confinement, path)) return false;
  if (closest(confinement.git?.roots ?? [], path) === 0) return true;
  const belowRoot = path.slice(closest(confinement.writable, path));
  // Many file systems ignore the letter case.
  return !/(^|\/)\.git(\/|$)/i.test(belowRoot);
}

/** Whether `path` is hidden only as one of the user's credentials, which an approval can open. */
export function isCredential(confinement: Confinement, path: string): boolean {
  return (
    !canRead(confinement, path) && closest(confinement.credentials ?? [], path) === closest(confinement.hidden, path)
  );
}

/** Whether `own` lets a command read, write or reach anything that `other` does not. Null stands for no sandbox. */
export function allowsMore(own: Confinement | null, other: Confinement | null): boolean {
  if (!other || !own) return other !== null;
  const writes = (path: string): boolean => canWrite(own, path) && !canWrite(other, path);
  const reads = (path: string): boolean => canRead(own, path) && !canRead(other, path);
  return (
    (own.network && !other.network) ||
    [...own.writable, ...other.protected].some(writes) ||
    [...(own.readable ?? []), ...other.hidden].some(reads)
  );
}

/** Whether the user could write `path`, or make it, with no sandbox. */
export function userMayWrite(path: string): boolean {
  try {
    accessSync([path, ...ancestors(path)].find((each) => statsOf(each)) ?? "/", constants.W_OK);
    return true;
  } catch {
    return false;
  }
}
