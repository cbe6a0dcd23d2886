// Where the kernel cannot keep commands from removing Git objects, the agent keeps each object and restores it. An open
// file outlasts its name, so a pack needs no copy. Landlock's broker keeps commands from making an object writable.
// Where nothing does, each object is checked for changes, and those that are too large to copy are protected one by one.
import {
  closeSync,
  constants,
  fstatSync,
  openSync,
  readFileSync,
  readSync,
  renameSync,
  rmSync,
  type Stats,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { IS_WINDOWS, namesIn, statsOf } from "@codex/host";
import { errorMessage, tryOr } from "@codex/protocol";
import { FolderChanges, isFresh } from "../folder-changes.ts";
import type { Revert } from "../revert/restore.ts";
import { atPath, type Quarantine } from "../revert/safe-writes.ts";
import { isObjectFolder, objectFiles } from "./object-names.ts";

/** Smaller ones are read instead, since a process can have only so many files open. */
const MAX_READ_BYTES = 16 * 1024;
const MAX_COPIED_BYTES = 1024 * 1024;
const MAX_ATTEMPTS = 3;

interface KeptObject {
  inode: string;
  /** Null if the time could not show a further change, so that the content is compared again. */
  changedAt: number | null;
  content: Buffer | number;
}

/** All sandboxes share these. Otherwise one could forget an object that another's command has just removed. */
const shared = new Map<string, KeptObjects>();
const keptInodes = new Set<string>();

const inodeOf = ({ dev, ino, birthtimeMs }: Stats): string => `${dev}:${ino}:${birthtimeMs}`;

export function isKeptObject(stats: Stats): boolean {
  return keptInodes.has(inodeOf(stats));
}

export class KeptObjects {
  readonly #folder: string;
  #isWritable = false;
  #changes = new FolderChanges();
  /** By subfolder, and then by name. */
  readonly #kept = new Map<string, Map<string, KeptObject>>();
  readonly #users = new Set<object>();
  readonly #holders = new Set<object>();

  private constructor(folder: string) {
    this.#folder = folder;
  }

  /** An object that went missing while no sandbox was guarding it was removed by the user, and is forgotten. */
  static hold(folder: string, holder: object, { isWritable = false } = {}): KeptObjects {
    const objects = shared.get(folder) ?? new KeptObjects(folder);
    shared.set(folder, objects);
    objects.#isWritable ||= isWritable;
    if (objects.#holders.size === 0) objects.#review(null);
    objects.#holders.add(holder);
    objects.#users.add(holder);
    return objects;
  }

  /** The objects that are only held open. */
  get uncopied(): string[] {
    return [...this.#kept].flatMap(([name, files]) =>
      [...files].flatMap(([file, { content }]) => (typeof content === "number" ? join(this.#folder, name, file) : [])),
    );
  }

  /** Puts back those that are missing, and keeps new ones. */
  restore(quarantine: Quarantine): Revert[] {
    for (let attempt = 1; ; attempt++) {
      try {
        return this.#review(quarantine) > 0 ? [{ path: this.#folder }] : [];
      } catch (error) {
        // `git gc` removes the folders that it has emptied, maybe while one is being filled again.
        this.#changes = new FolderChanges();
        if (attempt === MAX_ATTEMPTS) return [{ path: this.#folder, failure: errorMessage(error) }];
      }
    }
  }

  release(holder: object): void {
    this.#holders.delete(holder);
  }

  /** The last user's call closes the files. */
  close(holder: object): void {
    this.release(holder);
    if (!this.#users.delete(holder) || this.#users.size > 0) return;
    for (const files of this.#kept.values()) for (const kept of files.values()) drop(kept);
    shared.delete(this.#folder);
  }

  /** Returns how many objects were restored. */
  #review(quarantine: Quarantine | null): number {
    let count = 0;
    for (const name of new Set([...this.#kept.keys(), ...namesIn(this.#folder).filter(isObjectFolder)])) {
      const folder = join(this.#folder, name);
      const files = this.#kept.get(name) ?? new Map<string, KeptObject>();
      this.#kept.set(name, files);
      if (!this.#changes.take(folder) && !this.#isWritable) continue;
      for (const file of objectFiles(name, [...new Set([...files.keys(), ...namesIn(folder)])])) {
        const [path, kept] = [join(folder, file), files.get(file)];
        const stats = statsOf(path);
        const isSameFile = kept && stats && kept.inode === inodeOf(stats);
        if (isSameFile && (this.#isWritable ? stats.ctimeMs === kept.changedAt : (stats.mode & 0o222) === 0)) continue;
        let now: KeptObject | null;
        if (kept && quarantine) {
          // A running command can change the file at any moment, so what is kept is never read from it again.
          const isIntact = holdsSame(path, kept);
          if (isSameFile && isIntact) {
            kept.changedAt = settledTime(stats);
            continue;
          }
          now = putBack(path, kept, quarantine);
          if (!isIntact) count++;
          drop(kept);
        } else {
          if (kept) drop(kept);
          now = keep(path, this.#isWritable ? MAX_COPIED_BYTES : MAX_READ_BYTES);
        }
        if (now) keptInodes.add(now.inode);
        if (now) files.set(file, now);
        else files.delete(file);
      }
    }
    return count;
  }
}

const settledTime = (stats: Stats): number | null => (isFresh(stats) ? null : stats.ctimeMs);

function keep(path: string, maxBytes: number): KeptObject | null {
  const file = tryOr(() => openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK), null);
  if (file === null) return null;
  const stats = fstatSync(file);
  const identity = { inode: inodeOf(stats), changedAt: settledTime(stats) };
  if (stats.isFile() && stats.size > maxBytes) return { ...identity, content: file };
  const kept = stats.isFile() ? { ...identity, content: readFileSync(file) } : null;
  closeSync(file);
  return kept;
}

function drop({ inode, content }: KeptObject): void {
  keptInodes.delete(inode);
  if (typeof content === "number") closeSync(content);
}

function holdsSame(path: string, { inode, content }: KeptObject): boolean {
  const stats = statsOf(path);
  if (!stats?.isFile()) return false;
  return typeof content === "number"
    ? inode === inodeOf(stats)
    : stats.size === content.length && readFileSync(path).equals(content);
}

function copyOpenFile(source: number, target: number): void {
  const chunk = Buffer.allocUnsafe(MAX_COPIED_BYTES);
  for (let done = 0, length; (length = readSync(source, chunk, 0, chunk.length, done)) > 0; done += length)
    writeFileSync(target, chunk.subarray(0, length));
}

/** Returns the file that it wrote, which a command may already have replaced. */
function putBack(path: string, { content }: KeptObject, quarantine: Quarantine): KeptObject {
  return atPath(path, quarantine, (route) => {
    if (statsOf(route)?.isDirectory()) quarantine.move(path, route);
    // Git passes over a file with such a name.
    const draft = join(dirname(route), `tmp_obj_${process.pid}`);
    rmSync(draft, { force: true });
    const file = openSync(draft, "wx+", 0o444);
    let staysOpen = false;
    try {
      if (typeof content === "number") copyOpenFile(content, file);
      else writeFileSync(file, content);
      // Windows renames nothing over a read-only file.
      if (IS_WINDOWS) rmSync(route, { force: true });
      renameSync(draft, route);
      const inode = inodeOf(fstatSync(file));
      staysOpen = typeof content === "number";
      return { inode, changedAt: null, content: staysOpen ? file : content };
    } finally {
      if (!staysOpen) closeSync(file);
    }
  });
}
