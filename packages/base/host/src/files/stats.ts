// Questions about the disk that never throw. What cannot be reached counts as missing.
import { type Dirent, existsSync, lstatSync, readdirSync, type Stats, statSync } from "node:fs";
import { tryOr } from "@codex/protocol";

/** Does not follow a symbolic link: it gives the stats of the link itself. */
export function statsOf(path: string): Stats | undefined {
  return tryOr(() => lstatSync(path, { throwIfNoEntry: false }), undefined);
}

/** Follows symbolic links. */
export function targetStatsOf(path: string): Stats | undefined {
  return tryOr(() => statSync(path, { throwIfNoEntry: false }), undefined);
}

/** Follows symbolic links. */
export function isFile(path: string): boolean {
  return targetStatsOf(path)?.isFile() ?? false;
}

/** Follows symbolic links. */
export function isFolder(path: string): boolean {
  return targetStatsOf(path)?.isDirectory() ?? false;
}

/** Tells a file from one that took its place. Empty for what is missing. */
export function identityOf(path: string): string {
  const stats = statsOf(path);
  return stats ? `${stats.ino}:${stats.birthtimeMs}` : "";
}

export function entriesOf(folder: string): Dirent[] {
  // Many of the folders asked for are missing, and an exception costs more than this check.
  return tryOr(() => (existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : []), []);
}

export function namesIn(folder: string): string[] {
  return entriesOf(folder).map(({ name }) => name);
}
