import { dirname, isAbsolute, resolve } from "node:path";
import { fileErrorReason } from "@codex/protocol";
import { originOf, type PathChange, writeAll } from "./commit.ts";
import { type Entry, type FileEntry, inRealFolder, readEntry, sameEntry } from "./disk.ts";
import { PatchError } from "./patch-error.ts";
import type { WriteOptions } from "./write.ts";

/** One file before and after a change. `null` means that it does not exist. A link's bytes are its target, as in Git. */
export interface FileEdit {
  path: string;
  before: Buffer | null;
  after: Buffer | null;
  /** Where the file was before. That path has an edit too. */
  movedFrom?: string;
  /** The edit gave all of the file's text. */
  isWrittenWhole?: boolean;
}

/** A write that puts new content in the place of all that a file holds. */
export interface Overwrite {
  name: string;
  path: string;
  before: Buffer;
  after: Buffer;
  /** The same patch deletes the file by name. */
  isDeletedFirst: boolean;
}

const MAX_LINKS = 40;

/** Changes to files, held in memory until `commit`. Each step sees the steps before it. */
export class Draft {
  readonly #cwd: string;
  readonly #slots = new Map<string, PathChange>();
  /** Where each path led when it was looked up. */
  readonly #routes = new Map<string, string>();
  readonly #paths = new Set<string>();
  readonly #writtenWhole = new Set<string>();
  readonly #removed = new Set<string>();

  constructor(cwd: string) {
    this.#cwd = cwd;
  }

  /** The real paths whose content the draft has read or would change. */
  get paths(): string[] {
    return [...this.#paths];
  }

  /** The file that `name` leads to, through any links. */
  read(name: string): { path: string; file: FileEntry | null } {
    let slot = this.#slot(name, resolve(this.#cwd, name));
    for (let links = 0; slot.after?.type === "link"; links++) {
      if (links === MAX_LINKS) throw new PatchError(`${name}: its symbolic links form a loop.`);
      const { target } = slot.after;
      slot = this.#slot(name, isAbsolute(target) ? target : `${dirname(slot.path)}/${target}`);
    }
    this.#paths.add(slot.path);
    return { path: slot.path, file: slot.after };
  }

  /** Writes through any links. The file stays the same file in all but its bytes. */
  edit(name: string, bytes: Buffer): void {
    const { path, file } = this.read(name);
    this.#slot(name, path).after = { type: "file", bytes, origin: file?.origin ?? null };
  }

  /**
   * Like `edit`, for content that replaces the old content whole. Deleting a file and adding it again counts as such a
   * write.
   */
  replace(name: string, bytes: Buffer): void {
    const { path, file } = this.read(name);
    const slot = this.#slot(name, path);
    const deleted = this.#removed.has(path) && slot.before?.type === "file" ? slot.before : null;
    slot.after = { type: "file", bytes, origin: (file ?? deleted)?.origin ?? null };
    this.#writtenWhole.add(path);
  }

  /** Returns the real paths of both ends. */
  move(name: string, to: string, bytes: Buffer): { from: string; to: string } {
    const source = this.read(name);
    const isWrittenWhole = this.#writtenWhole.has(source.path);
    const from = this.remove(name).path;
    this.#removed.delete(from);
    const { path } = this.read(to);
    // What a symbolic link leads to stays where it is, so the new file is a copy of it.
    const origin = source.file?.origin ?? null;
    const copied = origin && { ...origin, path: from, inode: -1, links: 1 };
    this.#slot(to, path).after = { type: "file", bytes, origin: from === source.path ? origin : copied };
    if (isWrittenWhole) this.#writtenWhole.add(path);
    else this.#writtenWhole.delete(path);
    return { from, to: path };
  }

  /** Removes the entry itself, so a link's target stays. */
  remove(name: string): { path: string; bytes: Buffer } {
    const slot = this.#slot(name, resolve(this.#cwd, name));
    const bytes = bytesOf(slot.after);
    if (bytes === null) throw new PatchError(`${name}: no such file, so it cannot be deleted.`);
    slot.after = null;
    this.#removed.add(slot.path);
    this.#writtenWhole.delete(slot.path);
    this.#paths.add(slot.path);
    return { path: slot.path, bytes };
  }

  /** The files on the disk whose content would be gone, since another file or a whole new text takes their place. */
  get overwrites(): Overwrite[] {
    const slots = [...this.#slots.values()];
    const carried = new Set(
      slots.filter(({ path }) => !this.#writtenWhole.has(path)).map((slot) => originOf(slot)?.path),
    );
    return slots.flatMap(({ name, path, before, after }) =>
      before?.type === "file" && after?.type === "file" && !carried.has(path)
        ? { name, path, before: before.bytes, after: after.bytes, isDeletedFirst: this.#removed.has(path) }
        : [],
    );
  }

  /** Makes all of the changes or none. */
  commit(options: WriteOptions): FileEdit[] {
    this.#checkUnchanged();
    const changed = [...this.#slots.values()].filter(({ before, after }) => !sameEntry(before, after));
    writeAll(changed, options);
    return changed.map((slot) => {
      const { path, before, after } = slot;
      const edit: FileEdit = { path, before: bytesOf(before), after: bytesOf(after) };
      const from = originOf(slot)?.path ?? path;
      if (from !== path) edit.movedFrom = from;
      if (this.#writtenWhole.has(path)) edit.isWrittenWhole = true;
      return edit;
    });
  }

  #slot(name: string, route: string): PathChange {
    return naming(name, () => {
      const path = this.#routes.get(route) ?? inRealFolder(route);
      this.#routes.set(route, path);
      const known = this.#slots.get(path);
      if (known) return known;
      const before = readEntry(path);
      const slot = { name, path, before, after: before };
      this.#slots.set(path, slot);
      return slot;
    });
  }

  /** An approval can take minutes, and what was approved holds only for the files as they were. */
  #checkUnchanged(): void {
    for (const [route, path] of this.#routes) {
      if (naming(route, () => inRealFolder(route)) === path) continue;
      throw new PatchError(`${route} now leads to another place. No file was changed. Check the path and try again.`);
    }
    for (const { name, path, before } of this.#slots.values()) {
      const current = naming(name, () => readEntry(path));
      if (sameEntry(before, current)) {
        // It may have gained or lost a hard link meanwhile.
        if (before?.type === "file" && before.origin && current?.type === "file")
          Object.assign(before.origin, current.origin);
        continue;
      }
      throw new PatchError(
        `${name} changed after the edit was worked out. No file was changed. Read it and try again.`,
      );
    }
  }
}

function naming<T>(name: string, operation: () => T): T {
  try {
    return operation();
  } catch (error) {
    throw new PatchError(`${name}: ${fileErrorReason(error)}.`);
  }
}

function bytesOf(entry: Entry): Buffer | null {
  if (entry === null) return null;
  return entry.type === "file" ? entry.bytes : Buffer.from(entry.target);
}
