// Reading and replacing single directory entries. Nothing here follows a link in the last part of a path.
import * as fs from "node:fs";
import { basename, dirname, join } from "node:path";
import { errorCode } from "@codex/protocol";

export const MAX_FILE_BYTES = 32 * 1024 * 1024;

export interface Ownership {
  mode: number;
  uid: number;
  gid: number;
}

export interface FileEntry {
  type: "file";
  bytes: Buffer;
  /** Null for a new file, which gets the defaults. */
  ownership: Ownership | null;
}

/** What a path holds. Null is nothing. */
export type Entry = FileEntry | { type: "link"; target: string } | null;

function isAbsent(error: unknown): boolean {
  return errorCode(error) === "ENOENT" || errorCode(error) === "ENOTDIR";
}

/** `path` with the links in its folder resolved, as far as that folder exists. */
export function inRealFolder(path: string): string {
  const folder = dirname(path);
  try {
    return join(fs.realpathSync.native(folder), basename(path));
  } catch (error) {
    // Joining would cancel a `..` against the missing folder, and what follows might then pass through a link.
    if (!isAbsent(error) || basename(path) === "..") throw error;
    return join(inRealFolder(folder), basename(path));
  }
}

export function readEntry(path: string): Entry {
  let stats: fs.Stats;
  try {
    stats = fs.lstatSync(path);
  } catch (error) {
    if (isAbsent(error)) return null;
    throw error;
  }
  if (stats.isSymbolicLink()) return { type: "link", target: fs.readlinkSync(path) };
  if (!stats.isFile()) throw new Error(stats.isDirectory() ? "it is a folder" : "it is not a regular file");
  if (stats.size > MAX_FILE_BYTES) {
    throw new Error(`it is larger than ${MAX_FILE_BYTES / 1024 / 1024} MiB, so use a command to change it`);
  }
  // The flags hold if a link or a FIFO has just taken the file's place.
  const file = fs.openSync(path, fs.constants.O_RDONLY | fs.constants.O_NOFOLLOW | fs.constants.O_NONBLOCK);
  try {
    const ownership = { mode: stats.mode & 0o7777, uid: stats.uid, gid: stats.gid };
    return { type: "file", bytes: fs.readFileSync(file), ownership };
  } finally {
    fs.closeSync(file);
  }
}

export function sameEntry(a: Entry, b: Entry): boolean {
  if (a?.type === "file" && b?.type === "file")
    return a.bytes.equals(b.bytes) && a.ownership?.mode === b.ownership?.mode;
  if (a?.type === "link" && b?.type === "link") return a.target === b.target;
  return a === b;
}

/** Puts `entry` at `path` in one step: a reader sees the old content or the new, never a part. */
export function writeEntry(path: string, entry: Entry): void {
  if (entry === null) {
    fs.unlinkSync(path);
    return;
  }
  const temporary = join(dirname(path), `.codex-${process.pid}-${Math.random().toString(36).slice(2)}.tmp`);
  try {
    if (entry.type === "link") fs.symlinkSync(entry.target, temporary);
    else createFile(temporary, entry);
    fs.renameSync(temporary, path);
  } catch (error) {
    if (!isAbsent(error)) fs.rmSync(temporary, { force: true });
    throw error;
  }
}

function createFile(path: string, { bytes, ownership }: FileEntry): void {
  const file = fs.openSync(path, "wx", ownership ? 0o600 : 0o666);
  try {
    fs.writeFileSync(file, bytes);
    if (!ownership) return;
    try {
      fs.fchownSync(file, ownership.uid, ownership.gid);
    } catch {
      // Only root may give a file away.
    }
    if ((fs.fstatSync(file).mode & 0o7777) !== ownership.mode) fs.fchmodSync(file, ownership.mode);
  } finally {
    fs.closeSync(file);
  }
}
