// A project's files as they were at the last scan.
import type { Stats } from "node:fs";
import { sep } from "node:path";
import { type ContentId, contentOf, type FileState, isLargeId, sizeOf, stateOf, whyLeftOut } from "../file-state.ts";
import type { GitIndex } from "../git/git-index.ts";
import type { Repository } from "../git/repository.ts";

export interface Entry {
  /** With the inode, it tells whether the file may have changed. Null if the file has to be read again. */
  readonly time: number | null;
  readonly inode: number;
  readonly state: FileState;
  /** The store has its content. */
  readonly isCopied: boolean;
}

export interface Folder {
  entries: Map<string, Entry>;
  /** The one that may hold its files. */
  repository: Repository | null;
}

export function timeOf({ ctimeMs, mtimeMs }: Stats): number {
  return ctimeMs + mtimeMs;
}

/** A file that changed a moment ago can change again within one tick of the file system's clock, and keep its times. */
export function isSettled({ ctimeMs }: Stats, now: number): boolean {
  return ctimeMs < now - (ctimeMs % 1000 === 0 ? 2000 : 20);
}

/** A file that agrees with Git's index. Most never change, so their states are not spelled out until then. */
export class TrackedEntry implements Entry {
  readonly time: number;
  readonly inode: number;
  readonly isCopied = false;
  readonly mode: number;
  readonly uid: number;
  readonly gid: number;
  readonly index: GitIndex;
  readonly position: number;

  constructor(stats: Stats, index: GitIndex, position: number) {
    this.time = timeOf(stats);
    this.inode = stats.ino;
    this.mode = stats.mode;
    this.uid = stats.uid;
    this.gid = stats.gid;
    this.index = index;
    this.position = position;
  }

  get state(): FileState {
    return stateOf("file", this, this.index.contentAt(this.position) ?? "");
  }
}

export class Tree {
  /** By absolute path, which ends in `/`. */
  readonly folders = new Map<string, Folder>();
  /** The files that are not copied in advance, since they are large or their folder is. */
  readonly large = new Map<string, ContentId>();
  readonly leftOut = new Map<string, FileState>();
  /** The files that can also be written under another name, of which their folder's watch would not tell. */
  readonly linked = new Set<string>();
  /** What the store has copies of. */
  readonly copied = { entries: 0, bytes: 0 };
  /** How the stored listing has to change. */
  readonly unsaved = new Map<string, Entry | null>();

  /** With no entry, the path is removed. */
  set(folder: Folder, name: string, path: string, entry: Entry | null): void {
    const old = folder.entries.get(name);
    if (old && !(old instanceof TrackedEntry)) {
      this.#count(old, -1);
      this.large.delete(path);
      this.leftOut.delete(path);
      this.unsaved.set(path, null);
    }
    if (entry) folder.entries.set(name, entry);
    else folder.entries.delete(name);
    if (!entry) this.linked.delete(path);
    if (!entry || entry instanceof TrackedEntry) return;
    const id = contentOf(entry.state);
    if (isLargeId(id)) this.large.set(path, id);
    if (whyLeftOut(entry.state)) this.leftOut.set(path, entry.state);
    this.#count(entry, 1);
    this.unsaved.set(path, entry);
  }

  entryAt(path: string): Entry | undefined {
    const start = path.lastIndexOf(sep) + 1;
    return this.folders.get(path.slice(0, start))?.entries.get(path.slice(start));
  }

  #count({ state, isCopied }: Entry, sign: number): void {
    const id = contentOf(state);
    if (!isCopied || !id) return;
    this.copied.entries += sign;
    this.copied.bytes += sign * sizeOf(id);
  }
}
