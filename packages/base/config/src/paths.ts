import { realpathSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";

/** The folder that holds the user's config, credentials and threads. */
export function findCodexHome(env: NodeJS.ProcessEnv): string {
  return env.CODEX_HOME ? resolvePath(process.cwd(), env.CODEX_HOME) : join(env.HOME || homedir(), ".codex");
}

/** Makes a path that a user wrote absolute. A leading `~` is the home folder. */
export function resolvePath(base: string, path: string): string {
  const fromHome = path === "~" || path.startsWith("~/");
  return fromHome ? join(homedir(), path.slice(1)) : resolve(base, path);
}

/** The path without symbolic links, or as it is if it does not exist. */
export function canonical(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return resolve(path);
  }
}

/** True if `path` is `folder` or lies below it. Both are absolute and normalised. */
export function contains(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder === "/" ? folder : `${folder}/`);
}

/** `path`, and then each folder above it. */
export function withAncestors(path: string): string[] {
  return dirname(path) === path ? [path] : [path, ...withAncestors(dirname(path))];
}
