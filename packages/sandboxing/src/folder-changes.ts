import type { Stats } from "node:fs";
import { statsOf } from "@codex/host";

const CLOCK_TICK_MS = 20;

/** A file can change twice within one tick of the file system's clock, so a change time this fresh may hide another change. */
export const isFresh = (stats: Stats): boolean => Date.now() - stats.ctimeMs < CLOCK_TICK_MS;

/** Tells which folders have gained or lost entries, for the price of one `lstat` each. */
export class FolderChanges {
  readonly #seen = new Map<string, string>();

  /** True on the first call for a folder, and whenever the folder may have changed since the previous call. */
  take(folder: string, stats = statsOf(folder)): boolean {
    // A command can set the mtime back, but not the ctime.
    const signature = stats ? `${stats.ino}:${stats.ctimeMs}` : "";
    if (this.#seen.get(folder) === signature) return false;
    if (stats && isFresh(stats)) this.#seen.delete(folder);
    else this.#seen.set(folder, signature);
    return true;
  }

  forget(folder: string): void {
    this.#seen.delete(folder);
  }
}
