import { accessSync, constants, lstatSync, readlinkSync, realpathSync, type Stats } from "node:fs";
import { basename, dirname, isAbsolute, join, resolve, sep } from "node:path";
import type { Confinement } from "@codex/protocol";

const MAX_LINKS = 40;

/**
 * Where `path` really leads. Links are resolved even if they dangle, and parts that do not exist yet are kept.
 * It never throws: links that form a loop are left as they are, and nothing can be opened through them.
 */
export function realPath(path: string): string {
  let linksLeft = MAX_LINKS;
  const follow = (route: string): string => {
    try {
      return realpathSync.native(route);
    } catch {
      const folder = follow(dirname(route));
      const entry = join(folder, basename(route));
      const target = linkTarget(entry);
      if (target === null || linksLeft-- <= 0) return entry;
      return follow(isAbsolute(target) ? target : `${folder}/${target}`);
    }
  };
  return follow(isAbsolute(path) ? path : `${resolve()}/${path}`);
}

/** Null if `path` is not a symbolic link. */
export function linkTarget(path: string): string | null {
  try {
    return readlinkSync(path);
  } catch {
    return null;
  }
}

/** True if a folder's mode keeps us from seeing whether `path` exists. A command could have set it, and can undo it. */
export function isOutOfSight(path: string): boolean {
  try {
    lstatSync(path, { throwIfNoEntry: false });
    return false;
  } catch (error) {
    return error instanceof Error && "code" in error && error.code === "EACCES";
  }
}

/** True if `path` is `folder` or lies below it. Both are absolute and normalised. */
export function isWithin(folder: string, path: string): boolean {
  return (
    path.startsWith(folder) && (path.length === folder.length || path[folder.length] === sep || folder.endsWith(sep))
  );
}

/** The folders above `path`, nearest first. */
export function ancestors(path: string): string[] {
  const folder = dirname(path);
  return folder === path ? [] : [folder, ...ancestors(folder)];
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

/** Of a link, the link's own. Undefined for what is missing or cannot be reached. */
export function statsOf(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** Tells a file from one that took its place. Empty for what is missing. */
export function identityOf(path: string): string {
  const stats = statsOf(path);
  return stats ? `${stats.ino}:${stats.birthtimeMs}` : "";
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
