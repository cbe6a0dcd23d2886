// Changes single directory entries. Nothing here follows a link in the last part of a path.
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { errorCode, tryOr } from "@codex/protocol";
import { type Entry, type FileEntry, type Origin } from "./disk.ts";
import { writeInPlace } from "./journal.ts";

export interface WriteOptions {
  /** The folder for the records of writes in place, or null to keep none. */
  journal: string | null;
  /** Makes the extended attributes of two open files the same. False if it cannot. */
  copyAttributes: (from: number, to: number) => boolean;
}

/** The errors for a file that is a mount point, or whose folder we may not write. */
const CANNOT_REPLACE = new Set<unknown>(["EBUSY", "EXDEV", "EACCES", "EPERM", "EROFS"]);

/** Renames what `make` has put at a temporary path to `path`, unless `make` returns false. */
function renameInto(path: string, make: (temporary: string) => boolean | void): boolean {
  const temporary = join(dirname(path), `.codex-${process.pid}-${Math.random().toString(36).slice(2)}.tmp`);
  try {
    if (make(temporary) === false) return false;
    fs.renameSync(temporary, path);
    return true;
  } finally {
    if (isThere(temporary)) fs.unlinkSync(temporary);
  }
}

function isThere(path: string): boolean {
  // Where we cannot look, nothing can have been made either.
  return tryOr(() => fs.lstatSync(path, { throwIfNoEntry: false }) !== undefined, false);
}

/** Whether the origin's path still leads to the file that was read. */
function isStillAt({ path, inode }: Origin): boolean {
  return isThere(path) && fs.lstatSync(path).ino === inode;
}

function copyAttributes(origin: Origin, to: number, options: WriteOptions): boolean {
  if (!isStillAt(origin)) return false;
  const from = fs.openSync(origin.path, fs.constants.O_RDONLY | fs.constants.O_NOFOLLOW | fs.constants.O_NONBLOCK);
  try {
    return options.copyAttributes(from, to);
  } finally {
    fs.closeSync(from);
  }
}

/** True if the new file has the origin's owner, mode and extended attributes. */
function createFile(path: string, { bytes, origin }: FileEntry, options: WriteOptions): boolean {
  const file = fs.openSync(path, "wx", origin ? 0o600 : 0o666);
  try {
    fs.writeFileSync(file, bytes);
    if (!origin) return true;
    try {
      fs.fchownSync(file, origin.uid, origin.gid);
    } catch {
      // Only root may give a file away.
    }
    const hasAttributes = copyAttributes(origin, file, options);
    const { mode, uid, gid } = fs.fstatSync(file);
    if ((mode & 0o7777) !== origin.mode) fs.fchmodSync(file, origin.mode);
    return hasAttributes && uid === origin.uid && gid === origin.gid;
  } finally {
    fs.closeSync(file);
  }
}

/** False if `path` cannot be replaced by a rename. */
function tryRenameInto(path: string, make: (temporary: string) => boolean | void): boolean {
  try {
    return renameInto(path, make);
  } catch (error) {
    if (CANNOT_REPLACE.has(errorCode(error)) && isThere(path) && fs.lstatSync(path).isFile()) return false;
    throw error;
  }
}

/**
 * Gives the file at `path` new bytes, and keeps all else about it. That is one atomic rename, unless a new file would
 * lack something: the other hard links, a mount, the owner or an extended attribute.
 */
export function rewriteFile(path: string, bytes: Buffer, origin: Origin, options: WriteOptions): void {
  const entry: FileEntry = { type: "file", bytes, origin: { ...origin, path, inode: fs.lstatSync(path).ino } };
  if (origin.links === 1 && tryRenameInto(path, (temporary) => createFile(temporary, entry, options))) return;
  writeInPlace(path, bytes, options.journal);
}

/** Makes `path` another name of the origin's file, for a move. False where there can be no such link. */
export function linkTo(origin: Origin, path: string): boolean {
  if (!isStillAt(origin)) return false;
  // On failure the caller makes a copy instead, and that tells of any fault that is not the link's.
  return tryOr(() => renameInto(path, (temporary) => fs.linkSync(origin.path, temporary)), false);
}

/** Puts `entry` in the place of whatever is at `path`. */
export function writeEntry(path: string, entry: Entry, options: WriteOptions): void {
  if (entry === null) fs.unlinkSync(path);
  else if (entry.type === "link") renameInto(path, (temporary) => fs.symlinkSync(entry.target, temporary));
  else if (!tryRenameInto(path, (temporary) => void createFile(temporary, entry, options)))
    writeInPlace(path, entry.bytes, options.journal);
}
