// Decides whether a folder that is new to a scan is copied, only followed, or too large for either.
import type { Stats } from "node:fs";
import { leftOut } from "../file-state.ts";
import { fits, LIMITS, MAX_UNCOPIED_FILES, measure, type ScanOptions, type Size } from "./measure.ts";
import type { Pacer } from "./pacer.ts";
import type { Entry, Tree } from "./tree.ts";

/** Small folders are admitted first, so that one large one cannot crowd them out. */
const SMALL_FOLDER: Size = { entries: 2000, bytes: 16 * 1024 * 1024 };
const MAX_FOLDERS_FOUND_TOO_LARGE = 8;
/** A folder that was too large is measured again after this long. */
const VERDICT_MS = 24 * 3_600_000;

/** How the files of a folder that has just been measured are taken. Those that are not copied are held like large files. */
export type Admission = "copied" | "uncopied" | "unmeasured";

export function isRecentVerdict(entry: Entry | undefined, { ino }: Stats): entry is Entry {
  return entry?.state === "large folder" && entry.inode === ino && Date.now() - (entry.time ?? 0) < VERDICT_MS;
}

export function tooLargeEntry(stats: Stats): Entry {
  return { time: Date.now(), inode: stats.ino, state: leftOut("large", stats), isCopied: false };
}

/**
 * Empties `waiting`, and gives null for a folder that is too large. The caller enters each folder before it takes the next,
 * which may add to `waiting`: a nested repository's untracked folders are found only then.
 */
export async function* admit<Item>(
  waiting: Item[],
  pathOf: (item: Item) => string,
  { tree, options, pacer }: { tree: Tree; options: ScanOptions; pacer: Pacer },
): AsyncGenerator<[Item, Admission | null]> {
  const admissionOf = async (item: Item, limit: Size): Promise<Admission | null> => {
    const size = await measure(pathOf(item), limit, options, pacer);
    if (!size) return null;
    pacer.total += 2 * size.entries;
    const total = { entries: tree.copied.entries + size.entries, bytes: tree.copied.bytes + size.bytes };
    return fits(size, LIMITS.folder) && fits(total, LIMITS.project) ? "copied" : "uncopied";
  };
  let refused = 0;
  while (waiting.length > 0) {
    const larger: Item[] = [];
    for (const item of waiting.splice(0)) {
      const admission = await admissionOf(item, SMALL_FOLDER);
      if (admission) yield [item, admission];
      else larger.push(item);
    }
    for (const item of larger) {
      const room = { entries: MAX_UNCOPIED_FILES - tree.large.size, bytes: Infinity };
      const admission = refused < MAX_FOLDERS_FOUND_TOO_LARGE ? await admissionOf(item, room) : null;
      if (!admission) refused++;
      yield [item, admission];
    }
  }
}
