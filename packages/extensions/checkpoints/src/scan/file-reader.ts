// Gives a file its entry in the tree. The file is read only if its times agree with neither the stored listing nor Git's index.
import type { Stats } from "node:fs";
import { withSlashes } from "@codex/host";
import { hasMixedLineEndings, readState } from "../disk.ts";
import { ABSENT, contentOf, leftOut } from "../file-state.ts";
import type { Tracked } from "../git/repository.ts";
import type { Contents } from "../store/contents.ts";
import type { Admission } from "./admission.ts";
import { fits, LIMITS, MAX_UNCOPIED_FILES, type ScanOptions } from "./measure.ts";
import { type Entry, type Folder, isSettled, timeOf, TrackedEntry, type Tree } from "./tree.ts";

export interface ReaderSources {
  tree: Tree;
  contents: Contents;
  options: ScanOptions;
  /** For a tree's first scan: the stored listing, from which the scan removes each path that it finds. */
  stored: Map<string, Entry> | null;
  /** A tracked file that is older, and not in `stored`, is known not to have mixed line endings. */
  lineEndingsCheckedAt: number;
}

/** A folder, as the scan is in it. */
export interface Place {
  /** Ends in a separator. */
  path: string;
  folder: Folder;
  tracked: Tracked | null;
  /** Its entries in the index. */
  positions: Map<string, number> | undefined;
  admission: Admission;
}

/** One for each scan. */
export class FileReader {
  /** Whether the folders that are covered have outgrown the limit. */
  isOverLimit = false;
  hasCheckedLineEndings = false;
  readonly #sources: ReaderSources;
  readonly #startedAt = Date.now();
  /** A file keeps its inode and its times when its folder is moved. */
  readonly #storedInodes: Set<number>;

  constructor(sources: ReaderSources) {
    this.#sources = sources;
    this.#storedInodes = new Set(Array.from(sources.stored?.values() ?? [], ({ inode }) => inode));
  }

  /** `old` is the tree's entry. Null if the file holds nothing, as a pipe does. */
  entryOf(place: Place, name: string, path: string, stats: Stats, old: Entry | undefined): Entry | null {
    const { stored } = this.#sources;
    const { tracked } = place;
    const isConverted = tracked && tracked.converted.size > 0 && tracked.converted.has(gitName(tracked, path));
    const position = isConverted ? undefined : place.positions?.get(name);
    return tracked &&
      position !== undefined &&
      tracked.index.describes(position, stats) &&
      !(old && this.#isHidden(path)) &&
      !(tracked.convertsLineEndings && this.#isMixed(path, stats))
      ? new TrackedEntry(stats, tracked.index, position)
      : this.#read(
          path,
          stats,
          old ?? stored?.get(path),
          position === undefined ? null : (tracked?.index.hashAt(position) ?? null),
          place.admission,
        );
  }

  #isMixed(path: string, stats: Stats): boolean {
    this.hasCheckedLineEndings = true;
    const isChecked = isSettled(stats, this.#sources.lineEndingsCheckedAt) && !this.#storedInodes.has(stats.ino);
    return !isChecked && (this.#isHidden(path) || hasMixedLineEndings(path, stats));
  }

  /** `gitHash` is that of the path's entry in the index. */
  #read(
    path: string,
    stats: Stats,
    old: Entry | undefined,
    gitHash: string | null,
    admission: Admission,
  ): Entry | null {
    const { tree, contents, options, stored } = this.#sources;
    const [oldId, gitId] = [contentOf(old?.state ?? ABSENT), gitHash && `${gitHash}.${stats.size}`];
    const isKept = old && (old.isCopied || oldId === gitId || oldId?.startsWith("L"));
    if (isKept && agrees(old, stats) && !this.#isHidden(path)) return old;
    const stamp = { time: isSettled(stats, this.#startedAt) ? timeOf(stats) : null, inode: stats.ino };
    const isFull = !oldId && !gitId && !fits(tree.copied, LIMITS.project);
    const maxFileBytes = isFull || admission === "uncopied" ? 0 : options.maxFileBytes;
    const isLeftOut = !oldId && !gitId && stats.size > maxFileBytes && tree.large.size >= MAX_UNCOPIED_FILES;
    this.isOverLimit ||= isFull || isLeftOut;
    if (isLeftOut) return { ...stamp, state: leftOut("large", stats), isCopied: false };
    // A first scan reads no large file, though Git may hold it.
    const { state, bytes } = readState(
      path,
      stats,
      { ...options, maxFileBytes },
      stored && stats.size > options.maxFileBytes ? [] : [gitId, oldId],
    );
    const id = contentOf(state);
    const isCopied = bytes !== undefined && id !== gitId;
    if (isCopied && id && !(id === oldId && old?.isCopied)) contents.keep(id, bytes);
    return state === ABSENT ? null : { ...stamp, state, isCopied };
  }

  #isHidden(path: string): boolean {
    return this.#sources.options.isHidden(path);
  }
}

export function gitName({ workTree }: Tracked, path: string): string {
  return withSlashes(path.slice(workTree.length));
}

export function agrees({ time, inode }: Entry, stats: Stats): boolean {
  return time === timeOf(stats) && inode === stats.ino;
}
