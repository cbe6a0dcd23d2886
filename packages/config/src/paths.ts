import { realpathSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";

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
