// Questions about the disk that never throw. What cannot be reached counts as missing.
import { type Dirent, existsSync, lstatSync, readdirSync, type Stats, statSync } from "node:fs";

function statsWith(stat: typeof statSync, path: string): Stats | undefined {
  try {
    return stat(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** Does not follow a symbolic link: it gives the stats of the link itself. */
export function statsOf(path: string): Stats | undefined {
  return statsWith(lstatSync, path);
}

/** Follows symbolic links. */
export function isFile(path: string): boolean {
  return statsWith(statSync, path)?.isFile() ?? false;
}

/** Follows symbolic links. */
export function isFolder(path: string): boolean {
  return statsWith(statSync, path)?.isDirectory() ?? false;
}

/** Tells a file from one that took its place. Empty for what is missing. */
export function identityOf(path: string): string {
  const stats = statsOf(path);
  return stats ? `${stats.ino}:${stats.birthtimeMs}` : "";
}

export function entriesOf(folder: string): Dirent[] {
  try {
    // Many of the folders asked for are missing, and an exception costs more than this check.
    return existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : [];
  } catch {
    return [];
  }
}

export function namesIn(folder: string): string[] {
  return entriesOf(folder).map(({ name }) => name);
}
