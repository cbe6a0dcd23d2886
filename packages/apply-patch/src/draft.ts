import { accessSync, constants, existsSync, mkdirSync, rmdirSync } from "node:fs";
import { dirname, isAbsolute, resolve } from "node:path";
import { fileErrorReason } from "@codex/protocol";
import { type Entry, type FileEntry, inRealFolder, readEntry, sameEntry, writeEntry } from "./disk.ts";
import { PatchError } from "./patch-error.ts";

/** One file before and after a change. `null` means that it does not exist. A link's bytes are its target, as in Git. */
export interface FileEdit {
  path: string;
  before: Buffer | null;
  after: Buffer | null;
}

interface Slot {
  /** The path as it was given, for errors. */
  name: string;
  path: string;
  before: Entry;
  after: Entry;
}

const MAX_LINKS = 40;

/** Changes to files, held in memory until `commit`. Each step sees the steps before it. */
export class Draft {
  readonly #cwd: string;
  readonly #slots = new Map<string, Slot>();
  /** Where each path led when it was looked up. */
  readonly #routes = new Map<string, string>();
  readonly #paths = new Set<string>();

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

  /** Writes through any links. The file keeps its mode and owner unless others are given. */
  write(name: string, bytes: Buffer, ownership?: FileEntry["ownership"]): void {
    const { path, file } = this.read(name);
    this.#slot(name, path).after = { type: "file", bytes, ownership: ownership ?? file?.ownership ?? null };
  }

  /** Removes the entry itself, so a link's target stays. */
  remove(name: string): { path: string; bytes: Buffer } {
    const slot = this.#slot(name, resolve(this.#cwd, name));
    const bytes = bytesOf(slot.after);
    if (bytes === null) throw new PatchError(`${name}: no such file, so it cannot be deleted.`);
    slot.after = null;
    this.#paths.add(slot.path);
    return { path: slot.path, bytes };
  }

  /** Makes all of the changes or none. */
  commit(): FileEdit[] {
    this.#checkUnchanged();
    const changed = [...this.#slots.values()].filter(({ before, after }) => !sameEntry(before, after));
    const undo: { name: string; run: () => void }[] = [];
    for (const { name, path, before, after } of inSafeOrder(changed)) {
      try {
        // A rename would replace even a file that is marked read-only.
        if (before?.type === "file" && after !== null) accessSync(path, constants.W_OK);
        for (const folder of missingFolders(dirname(path))) {
          mkdirSync(folder);
          undo.push({ name: folder, run: () => rmdirSync(folder) });
        }
        writeEntry(path, after);
        undo.push({ name, run: () => writeEntry(path, before) });
      } catch (error) {
        throw new PatchError(`${name}: ${fileErrorReason(error)}. ${rollBack(undo)}`);
      }
    }
    return changed.map(({ path, before, after }) => ({ path, before: bytesOf(before), after: bytesOf(after) }));
  }

  #slot(name: string, route: string): Slot {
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
      if (sameEntry(before, current)) continue;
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

/** Removals come last, so that a crash in a move loses nothing, unless a new folder needs the name. */
function inSafeOrder(slots: Slot[]): Slot[] {
  const writes = slots.filter(({ after }) => after !== null);
  const removals = slots.filter(({ after }) => after === null);
  const isInTheWay = (removal: Slot): boolean => writes.some(({ path }) => path.startsWith(`${removal.path}/`));
  return [...removals.filter(isInTheWay), ...writes, ...removals.filter((removal) => !isInTheWay(removal))];
}

/** Outermost first. */
function missingFolders(folder: string): string[] {
  return existsSync(folder) ? [] : [...missingFolders(dirname(folder)), folder];
}

/** Undoes the steps and says how that went. */
function rollBack(steps: { name: string; run: () => void }[]): string {
  const failures: string[] = [];
  for (const { name, run } of steps.toReversed()) {
    try {
      run();
    } catch (error) {
      failures.push(`${name} (${fileErrorReason(error)})`);
    }
  }
  return failures.length === 0 ? "No file was changed." : `These could not be put back: ${failures.join(", ")}.`;
}
