// Brings a tree up to date, and lists what has changed.
import type { Stats } from "node:fs";
import { sep } from "node:path";
import { isPlaceholder } from "@codex/sandboxing";
import { namesIn, statsAt } from "../disk.ts";
import { ABSENT, type Change, type FileState, isFolder, kindOf, leftOut, stateOf, whyLeftOut } from "../file-state.ts";
import { Repository } from "../git/repository.ts";
import { type Admission, admit, isRecentVerdict, tooLargeEntry } from "./admission.ts";
import { agrees, FileReader, gitName, type Place, type ReaderSources } from "./file-reader.ts";
import { LIMITS } from "./measure.ts";
import type { Pacer } from "./pacer.ts";
import { isRebuildable } from "./rebuildable.ts";
import { type Entry, type Folder, TrackedEntry } from "./tree.ts";
import type { Watch } from "./watch.ts";

export interface ScanSources extends ReaderSources {
  watch: Watch;
  pacer: Pacer;
}

type Subfolder = { place: Place; name: string; stats: Stats };

export class Scan {
  /** Empty for a first scan. */
  readonly changes: Change[] = [];
  /** The folders that it has found too large. */
  readonly tooLarge: string[] = [];
  readonly files: FileReader;
  readonly #sources: ScanSources;
  readonly #unmeasured: Subfolder[] = [];
  /** The inodes that changed files had, and have now. */
  readonly #inodes = { before: new Set<number>(), after: new Map<Change, number>() };

  constructor(sources: ScanSources) {
    this.#sources = sources;
    this.files = new FileReader(sources);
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
    const { tree } = this.#sources;
    const { folder } = place;
    if (stats.nlink > 1) tree.linked.add(path);
    const old = folder.entries.get(name);
    if (old && agrees(old, stats)) return;
    const entry = this.files.entryOf(place, name, path, stats, old);
    // Otherwise a folder with no end would fill the memory.
    if (!old && tree.leftOut.size > LIMITS.project.entries && entry?.state.startsWith("large")) return;
    this.#set(folder, name, path, entry, stats);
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
    const shown = old instanceof TrackedEntry && this.#sources.options.isHidden(path) ? leftOut("hidden") : before;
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
    const admissions = admit(this.#unmeasured, ({ place, name }) => place.path + name, this.#sources);
    for await (const [subfolder, admission] of admissions) {
      const { place, name, stats } = subfolder;
      if (admission) await this.#enter(subfolder, admission);
      else {
        this.tooLarge.push(place.path + name);
        this.#set(place.folder, name, place.path + name, tooLargeEntry(stats));
      }
    }
    for (const [change, inode] of this.#inodes.after) if (this.#inodes.before.has(inode)) delete change.bornAt;
  }
}
