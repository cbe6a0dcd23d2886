// A placeholder stands in for a protected folder that is missing, so that a mount can keep commands from making it.
import { mkdirSync, rmdirSync, unlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { namesIn, statsOf } from "@codex/host";
import { readPointer } from "../git/locate.ts";
import { atPath, type Quarantine } from "./safe-writes.ts";

/** The sticky bit tells a placeholder from a folder that a command made. Its owner has to be able to list it. */
const MARK = 0o1700;
/**
 * `git clean -d` and `git stash -u` remove an empty folder, and would fail on the mount. They leave one that holds an
 * ignored file. This file ignores only itself, so Git sees what the user adds beside it.
 */
const IGNORE_FILE = ".gitignore";
const IGNORE_TEXT = "# Codex removes this file when its sandboxed commands have ended.\n/.gitignore";

/** False if `folder` could not be made. */
export function makePlaceholder(folder: string, quarantine: Quarantine): boolean {
  try {
    mkdirSync(folder, MARK | 0o777);
    atPath(join(folder, IGNORE_FILE), quarantine, (route) => writeFileSync(route, `${IGNORE_TEXT}\n`, { flag: "wx" }));
    return true;
  } catch {
    return false;
  }
}

/** Whether `path` is a placeholder of any sandbox, to which nothing has been added. */
export function isPlaceholder(path: string): boolean {
  const stats = statsOf(path);
  if (!stats?.isDirectory() || (stats.mode & MARK) !== MARK) return false;
  return namesIn(path).every((name) => name === IGNORE_FILE && isOwnIgnoreFile(join(path, name)));
}

/** It is empty while another sandbox is writing it. */
function isOwnIgnoreFile(path: string): boolean {
  const text = statsOf(path)?.isFile() ? readPointer(path) : null;
  return text === IGNORE_TEXT || text === "";
}

/** A folder that the user has put something into stays. */
export function removePlaceholders(folders: string[]): void {
  for (const folder of folders) {
    try {
      const file = join(folder, IGNORE_FILE);
      if (readPointer(file) === IGNORE_TEXT) unlinkSync(file);
      rmdirSync(folder);
    } catch {
      // It is not empty, or is gone.
    }
  }
}
