// A turn can move a file into the project from a place that no checkpoint covers, as `mv .env env.bak` does with an
// ignored one. It looks like a file that the turn made, but an undo would remove the only copy.
import type { Stats } from "node:fs";
import { inodeOf, kindOf } from "./file-state.ts";
import type { Listing } from "./scan.ts";

/** The file system's clock lags ours by up to a tick. */
const CLOCK_LAG_MS = 20;

/** Knows such a file by its age and its inode, which a move keeps. */
export class Arrivals {
  readonly #listing: Listing;
  readonly #since: number;
  #covered: Set<number> | undefined;

  /** `since` is when the recording began. */
  constructor(listing: Listing, since: number) {
    this.#listing = listing;
    this.#since = since;
  }

  /** `oldStamp` is that of what stood at the file's path before. */
  includes(stats: Stats, oldStamp: string): boolean {
    // Some file systems give no time of birth.
    const isOlder = stats.birthtimeMs > 0 && stats.birthtimeMs < this.#since - CLOCK_LAG_MS;
    if (!isOlder || !stats.isFile() || stats.nlink > 1 || inodeOf(oldStamp) === stats.ino) return false;
    this.#covered ??= coveredInodes(this.#listing);
    return !this.#covered.has(stats.ino);
  }
}

function coveredInodes(listing: Listing): Set<number> {
  const files = [...listing.values()].flat().filter(([, , state]) => kindOf(state) === "file");
  return new Set(files.map(([, stamp]) => inodeOf(stamp)));
}
