// Writes a set of changes to the disk, all of them or none.
import { accessSync, constants, existsSync, mkdirSync, rmdirSync } from "node:fs";
import { dirname, sep } from "node:path";
import { fileErrorReason } from "@codex/protocol";
import type { Entry, Origin } from "./disk.ts";
import { PatchError } from "./patch-error.ts";
import { linkTo, rewriteFile, writeEntry, type WriteOptions } from "./write.ts";

export interface PathChange {
  /** The path as it was given, for errors. */
  name: string;
  path: string;
  before: Entry;
  after: Entry;
}

/** Receives the function that undoes a step which has just been made. */
type OnStep = (undo: () => void) => void;

/** The file on the disk that the slot's new content is an edit of. */
export function originOf({ after }: PathChange): Origin | null {
  return after?.type === "file" ? after.origin : null;
}

/** Moves come before what may reuse their old names. Removals come last, so that a crash loses nothing, unless a new folder needs the name. */
function inSafeOrder(slots: PathChange[]): PathChange[] {
  const isMove = (slot: PathChange): boolean => (originOf(slot)?.path ?? slot.path) !== slot.path;
  const writes = slots.filter(({ after }) => after !== null).sort((a, b) => Number(isMove(b)) - Number(isMove(a)));
  const removals = slots.filter(({ after }) => after === null);
  const isInTheWay = (removal: PathChange): boolean => writes.some(({ path }) => path.startsWith(removal.path + sep));
  return [...removals.filter(isInTheWay), ...writes, ...removals.filter((removal) => !isInTheWay(removal))];
}

/** Outermost first. */
function missingFolders(folder: string): string[] {
  return existsSync(folder) ? [] : [...missingFolders(dirname(folder)), folder];
}

function writeSlot(slot: PathChange, options: WriteOptions, onStep: OnStep): void {
  const { path, before, after } = slot;
  // A rename would replace even a file that is marked read-only.
  if (before?.type === "file" && after !== null) accessSync(path, constants.W_OK);
  for (const folder of missingFolders(dirname(path))) {
    mkdirSync(folder);
    onStep(() => rmdirSync(folder));
  }
  const origin = originOf(slot);
  if (origin?.path !== path) {
    const isLinked = origin !== null && linkTo(origin, path);
    if (!isLinked) writeEntry(path, after, options);
    onStep(() => writeEntry(path, before, options));
    if (!isLinked) return;
  }
  if (!origin || after?.type !== "file" || after.bytes.equals(origin.bytes)) return;
  rewriteFile(path, after.bytes, origin, options);
  onStep(() => rewriteFile(path, origin.bytes, origin, options));
}

/** The second write to a file would undo the first. */
function checkHardLinks(slots: PathChange[]): void {
  const written = new Map<number, { name: string; bytes: Buffer }>();
  for (const { name, after } of slots) {
    if (after?.type !== "file" || !after.origin || after.origin.links === 1 || after.bytes.equals(after.origin.bytes))
      continue;
    const other = written.get(after.origin.inode);
    if (other && !other.bytes.equals(after.bytes))
      throw new PatchError(
        `${other.name} and ${name} are hard links to one file. No file was changed. Edit only one of them.`,
      );
    written.set(after.origin.inode, { name, bytes: after.bytes });
  }
}

export function writeAll(slots: PathChange[], options: WriteOptions): void {
  checkHardLinks(slots);
  const steps: { name: string; undo: () => void }[] = [];
  for (const slot of inSafeOrder(slots)) {
    try {
      writeSlot(slot, options, (undo) => steps.push({ name: slot.name, undo }));
    } catch (error) {
      throw new PatchError(`${slot.name}: ${fileErrorReason(error)}. ${rollBack(steps)}`);
    }
  }
}

/** Undoes the steps and says how that went. */
function rollBack(steps: { name: string; undo: () => void }[]): string {
  const failures: string[] = [];
  for (const { name, undo } of steps.toReversed()) {
    try {
      undo();
    } catch (error) {
      failures.push(`${name} (${fileErrorReason(error)})`);
    }
  }
  return failures.length === 0 ? "No file was changed." : `These could not be put back: ${failures.join(", ")}.`;
}
