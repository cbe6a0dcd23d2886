import { accessSync, constants, lstatSync } from "node:fs";
import { ancestors, coveredLength, foldSpelling, guardedPath, isWithin, statsOf, withSlashes } from "@codex/host";
import type { Confinement } from "@codex/protocol";
import { isPartOfBare } from "./git/bare.ts";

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

/** The length of the most specific rule that allows `path`, or 0. Unlike a restriction, it holds for one spelling only. */
function closest(rules: string[], path: string): number {
  let longest = 0;
  for (const rule of rules) if (rule.length > longest && isWithin(rule, path)) longest = rule.length;
  return longest;
}

/** Takes a real path. The most specific rule decides, and hiding wins a tie. */
export function canRead({ hidden, readable = [] }: Pick<Confinement, "hidden" | "readable">, given: string): boolean {
  const path = guardedPath(given);
  const hiding = coveredLength(hidden, path);
  return hiding === 0 || closest(readable, path) > hiding;
}

/** Takes a real path. The most specific rule decides, so a writable root inside a protected folder is writable. */
export function canWrite(confinement: Confinement, given: string): boolean {
  const path = guardedPath(given);
  return canRead(confinement, path) && closest(confinement.writable, path) > coveredLength(confinement.protected, path);
}

/** The first root, if commands can write it. A confinement that was derived from another may have kept its roots and lost that right. */
export function writableProject(confinement: Confinement): string | null {
  const [root] = confinement.git?.roots ?? [];
  return root && canWrite(confinement, root) ? root : null;
}

/**
 * Whether a file tool may write `path`. It never writes a repository's `.git`, however deep that lies, unless the user
 * has named the folder, or one inside it, as writable. Nor does it make or set up a bare repository.
 */
export function canEdit(confinement: Confinement, given: string): boolean {
  const path = guardedPath(given);
  if (!canWrite(confinement, path)) return false;
  if (coveredLength(confinement.git?.roots ?? [], path) === 0) return true;
  const root = path.slice(0, closest(confinement.writable, path));
  const belowRoot = path.slice(root.length);
  if (!withSlashes(root).split("/").includes(".git") && isPartOfBare(root, path)) return false;
  // In any spelling on every volume, as Git itself refuses them.
  return !withSlashes(foldSpelling(belowRoot)).split("/").includes(".git");
}

/** Whether `path` is hidden only as one of the user's credentials, which an approval can open. */
export function isCredential(confinement: Confinement, given: string): boolean {
  const path = guardedPath(given);
  const { credentials = [], hidden } = confinement;
  return !canRead(confinement, path) && coveredLength(credentials, path) === coveredLength(hidden, path);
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
