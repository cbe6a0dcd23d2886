// Finds what it would cost to copy a folder, without reading any file.
import { sep } from "node:path";
import { namesIn, type Reading, statsAt } from "../disk.ts";
import { Repository } from "../git/repository.ts";
import type { Pacer } from "./pacer.ts";
import { isRebuildable } from "./rebuildable.ts";

const MB = 1024 * 1024;

export interface Size {
  entries: number;
  /** Of the files that are small enough to be copied. */
  bytes: number;
}

/** How much is copied in advance: of one project, and of one folder of a repository. */
export const LIMITS = {
  project: { entries: 100_000, bytes: 512 * MB },
  folder: { entries: 50_000, bytes: 128 * MB },
};
/** How many of a project's files are followed without a copy. A folder that would go past this is too large. */
export const MAX_UNCOPIED_FILES = 100_000;
/** A tracked file costs a tenth of a copied one, and takes about 100 bytes of the index. */
const INDEX_BYTES_PER_ENTRY = 1000;

export interface ScanOptions extends Reading {
  /** It holds the store, and may lie inside the project. */
  ownFolder: string;
}

export function fits({ entries, bytes }: Size, limit: Size): boolean {
  return entries <= limit.entries && bytes <= limit.bytes;
}

/** Null as soon as the folder proves larger than `limit`. */
export async function measure(top: string, limit: Size, options: ScanOptions, pacer: Pacer): Promise<Size | null> {
  const size = { entries: 0, bytes: 0 };
  const folders = [top];
  for (let folder; (folder = folders.pop()) !== undefined;) {
    const names = namesIn(folder) ?? [];
    const repository = names.includes(".git") ? Repository.nestedAt(folder) : null;
    size.entries += repository ? Math.ceil(repository.indexBytes / INDEX_BYTES_PER_ENTRY) : names.length;
    if (size.entries > limit.entries) return null;
    for (const name of repository ? [] : names) {
      const path = folder.endsWith(sep) ? folder + name : folder + sep + name;
      const stats = statsAt(path);
      if (stats?.isFile() && stats.size <= options.maxFileBytes) size.bytes += stats.size;
      if (size.bytes > limit.bytes) return null;
      const isCovered = stats?.isDirectory() && name !== ".git" && path !== options.ownFolder;
      if (isCovered && !options.isHidden(path) && !isRebuildable(path)) folders.push(path);
      if (pacer.step()) await pacer.rest();
    }
  }
  return size;
}
