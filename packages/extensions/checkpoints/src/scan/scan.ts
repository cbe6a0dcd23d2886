// Brings a tree up to date, and lists what has changed. A file is read only if its times agree with neither the tree, the
// stored listing nor Git's index.
import type { Stats } from "node:fs";
import { sep } from "node:path";
import { withSlashes } from "@codex/host";
import { isPlaceholder } from "@codex/sandboxing";
import { hasMixedLineEndings, namesIn, readState, statsAt } from "../disk.ts";
import {
  ABSENT,
  type Change,
  contentOf,
  type FileState,
  isFolder,
  kindOf,
  leftOut,
  stateOf,
  whyLeftOut,
} from "../file-state.ts";
import { Repository, type Tracked } from "../git/repository.ts";
import type { Contents } from "../store/contents.ts";
import { fits, LIMITS, MAX_UNCOPIED_FILES, measure, type ScanOptions, type Size } from "./measure.ts";
import type { Pacer } from "./pacer.ts";
import { isRebuildable } from "./rebuildable.ts";
import { type Entry, type Folder, isSettled, timeOf, TrackedEntry, type Tree } from "./tree.ts";
import type { Watch } from "./watch.ts";

/** Small folders are admitted first, so that one large one cannot crowd them out. */
const SMALL_FOLDER: Size = { entries: 2000, bytes: 16 * 1024 * 1024 };
const MAX_FOLDERS_FOUND_TOO_LARGE = 8;
/** A folder that was too large is measured again after this long. */
const VERDICT_MS = 24 * 3_600_000;

/** How the files of a folder that has just been measured are taken. Those that are not copied are held like large files. */
export type Admission = "copied" | "uncopied" | "unmeasured";

export interface ScanSources {
  tree: Tree;
  contents: Contents;
  watch: Watch;
  pacer: Pacer;
  options: ScanOptions;
  /** For a tree's first scan: the stored listing, from which the scan removes each path that it finds. */
  stored: Map<string, Entry> | null;
  /** A tracked file that is older, and not in `stored`, is known not to have mixed line endings. */
  lineEndingsCheckedAt: number;
}

/** A folder, as the scan is in it. */
interface Place {
  /** Ends in a separator. */
  path: string;
  folder: Folder;
  tracked: Tracked | null;
  /** Its entries in the index. */
  positions: Map<string, number> | undefined;
  admission: Admission;
}

type Subfolder = { place: Place; name: string; stats: Stats };

export function isRecentVerdict(entry: Entry | undefined, { ino }: Stats): entry is Entry {
  return entry?.state === "large folder" && entry.inode === ino && Date.now() - (entry.time ?? 0) < VERDICT_MS;
}

export function tooLargeEntry(stats: Stats): Entry {
  return { time: Date.now(), inode: stats.ino, state: leftOut("large", stats), isCopied: false };
}

export class Scan {
  /** Empty for a first scan. */
  readonly changes: Change[] = [];
  /** The folders that it has found too large. */
  readonly tooLarge: string[] = [];
  /** Whether the folders that are covered have outgrown the limit. */
  isOverLimit = false;
  hasCheckedLineEndings = false;
  readonly #sources: ScanSources;
  readonly #startedAt = Date.now();
  /** A file keeps its inode and its times when its folder is moved. */
  readonly #storedInodes: Set<number>;
  readonly #unmeasured: Subfolder[] = [];
  /** The inodes that changed files had, and have now. */
  readonly #inodes = { before: new Set<number>(), after: new Map<Change, number>() };

  constructor(sources: ScanSources) {
    this.#sources = sources;
    this.#storedInodes = new Set(Array.from(sources.stored?.values() ?? [], ({ inode }) => inode));
  }

  async all(root: string, repository: Repository | null, admission: Admission): Promise<void> {
    await this.#visit(root.endsWith(sep) ? root : root + sep, repository, admission);
    await this.#finish();
  }

  /** Takes the names that may have changed, by their folders. */
  async only(names: Map<string, Set<string>>): Promise<void> {
    // An outer folder comes first, since it may have become a link.
    for (const path of [...names.keys()].toSorted((a, b) => a.length - b.length)) {
      const folder = this.#sources.tree.folders.get(path);
      if (folder) await this.#examineAll(await this.#placeOf(path, folder, "unmeasured"), names.get(path) ?? []);
    }
    await this.#finish();
  }

  async #placeOf(path: string, folder: Folder, admission: Admission): Promise<Place> {
    const tracked = (await folder.repository?.tracked()) ?? null;
    return {
      path,
      folder,
      tracked,
      admission,
      positions: tracked?.index.folders.get(gitName(tracked, path)),
    };
  }

  async #visit(path: string, outer: Repository | null, admission: Admission): Promise<void> {
    const { tree, watch } = this.#sources;
    // Watch before listing, so that no change falls between the two.
    watch.add(path);
    const names = namesIn(path);
    // A folder that cannot be listed must not count as emptied.
    if (!names) return;
    let folder = tree.folders.get(path);
    if (!folder) {
      const isNested = tree.folders.size > 0 && names.includes(".git");
      folder = { entries: new Map(), repository: isNested ? Repository.nestedAt(path) : outer };
      tree.folders.set(path, folder);
    }
    const place = await this.#placeOf(
      path,
      folder,
      folder.repository === outer || folder.repository === null ? admission : "unmeasured",
    );
    await this.#examineAll(place, folder.entries.size > 0 ? new Set([...folder.entries.keys(), ...names]) : names);
  }

  async #examineAll(place: Place, names: Iterable<string>): Promise<void> {
    const { pacer, options } = this.#sources;
    for (const name of names) {
      const path = place.path + name;
      const stats = statsAt(path);
      if (stats === null || path === options.ownFolder) continue;
      if (stats?.isDirectory() && !(name.startsWith(".") && isPlaceholder(path)))
        await this.#examineFolder({ place, name, stats });
      else if (stats && !stats.isDirectory()) this.#examineFile(place, name, path, stats);
      else this.#set(place.folder, name, path, null);
      if (pacer.step()) await pacer.rest();
    }
  }

  async #examineFolder(subfolder: Subfolder): Promise<void> {
    const { place, name, stats } = subfolder;
    const { options, stored } = this.#sources;
    const path = place.path + name;
    const old = place.folder.entries.get(name) ?? stored?.get(path);
    const leave = (state: FileState): void =>
      this.#set(place.folder, name, path, { time: null, inode: 0, state, isCopied: false });
    if (name === ".git") return leave(leftOut("repository", stats));
    if (options.isHidden(path)) return leave(leftOut("hidden", stats));
    const isCovered = kindOf(old?.state ?? ABSENT) === "folder";
    const hasTracked = place.tracked?.index.folders.has(`${gitName(place.tracked, path)}/`);
    if (hasTracked || (isCovered && !stored)) return this.#enter(subfolder, place.admission);
    if (isRebuildable(path)) return leave(leftOut("rebuildable", stats));
    if (isCovered || place.admission !== "unmeasured") return this.#enter(subfolder, place.admission);
    if (isRecentVerdict(old, stats)) this.#set(place.folder, name, path, old);
    else this.#unmeasured.push(subfolder);
  }

  #enter({ place, name, stats }: Subfolder, admission: Admission): Promise<void> {
    const path = place.path + name;
    this.#set(place.folder, name, path, { time: null, inode: 0, state: stateOf("folder", stats), isCopied: false });
    this.#sources.watch.noteDevice(path, stats);
    return this.#visit(path + sep, place.folder.repository, admission);
  }

  #examineFile(place: Place, name: string, path: string, stats: Stats): void {
    const { tree, stored } = this.#sources;
    const { folder, tracked } = place;
    if (stats.nlink > 1) tree.linked.add(path);
    const old = folder.entries.get(name);
    if (old && agrees(old, stats)) return;
    const isConverted = tracked && tracked.converted.size > 0 && tracked.converted.has(gitName(tracked, path));
    const position = isConverted ? undefined : place.positions?.get(name);
    const entry =
      tracked &&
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
    // Otherwise a folder with no end would fill the memory.
    if (!old && tree.leftOut.size > LIMITS.project.entries && entry?.state.startsWith("large")) return;
    this.#set(folder, name, path, entry, stats);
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

  #set(folder: Folder, name: string, path: string, entry: Entry | null, stats?: Stats): void {
    const { tree, stored } = this.#sources;
    const old = folder.entries.get(name);
    if (stored) {
      tree.set(folder, name, path, entry);
      const saved = stored.size > 0 && !(entry instanceof TrackedEntry) ? stored.get(path) : undefined;
      if (!saved) return;
      stored.delete(path);
      if (saved.state === entry?.state && saved.time === entry.time) tree.unsaved.delete(path);
      return;
    }
    const [before, after] = [old?.state ?? ABSENT, entry?.state ?? ABSENT];
    if (before === after && old?.time === entry?.time) return;
    tree.set(folder, name, path, entry);
    if (before === after) return;
    // Git holds a hidden file's content too, but it is not to be restored or shown.
    const shown = old instanceof TrackedEntry && this.#isHidden(path) ? leftOut("hidden") : before;
    const change: Change = { path, before: shown, after, isInPlace: stats !== undefined && old?.inode === stats.ino };
    this.changes.push(change);
    if (old) this.#inodes.before.add(old.inode);
    // Some file systems give no time of birth.
    if (stats?.isFile() && stats.nlink === 1 && stats.birthtimeMs > 0) {
      change.bornAt = stats.birthtimeMs;
      this.#inodes.after.set(change, stats.ino);
    }
    const inner =
      kindOf(after) === "folder" || whyLeftOut(before) || !isFolder(before) ? null : tree.folders.get(path + sep);
    if (!inner) return;
    for (const each of inner.entries.keys()) this.#set(inner, each, path + sep + each, null);
    tree.folders.delete(path + sep);
  }

  async #finish(): Promise<void> {
    const { tree, options, pacer } = this.#sources;
    const admit = async (subfolder: Subfolder, limit: Size): Promise<boolean> => {
      const size = await measure(subfolder.place.path + subfolder.name, limit, options, pacer);
      if (!size) return false;
      pacer.total += 2 * size.entries;
      const total = { entries: tree.copied.entries + size.entries, bytes: tree.copied.bytes + size.bytes };
      await this.#enter(subfolder, fits(size, LIMITS.folder) && fits(total, LIMITS.project) ? "copied" : "uncopied");
      return true;
    };
    // A nested repository's untracked folders are found only once it has been entered.
    while (this.#unmeasured.length > 0) {
      const larger: Subfolder[] = [];
      for (const subfolder of this.#unmeasured.splice(0))
        if (!(await admit(subfolder, SMALL_FOLDER))) larger.push(subfolder);
      for (const subfolder of larger) {
        const room = { entries: MAX_UNCOPIED_FILES - tree.large.size, bytes: Infinity };
        if (this.tooLarge.length < MAX_FOLDERS_FOUND_TOO_LARGE && (await admit(subfolder, room))) continue;
        const { place, name, stats } = subfolder;
        this.tooLarge.push(place.path + name);
        this.#set(place.folder, name, place.path + name, tooLargeEntry(stats));
      }
    }
    for (const [change, inode] of this.#inodes.after) if (this.#inodes.before.has(inode)) delete change.bornAt;
  }
}

function gitName({ workTree }: Tracked, path: string): string {
  return withSlashes(path.slice(workTree.length));
}

function agrees({ time, inode }: Entry, stats: Stats): boolean {
  return time === timeOf(stats) && inode === stats.ino;
}
