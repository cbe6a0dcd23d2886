// Reading single directory entries. Nothing here follows a link in the last part of a path.
import * as fs from "node:fs";
import { basename, dirname, join } from "node:path";
import { errorCode } from "@codex/protocol";

export const MAX_FILE_BYTES = 32 * 1024 * 1024;

/** A file as it was on the disk. */
export interface Origin {
  path: string;
  bytes: Buffer;
  inode: number;
  links: number;
  mode: number;
  uid: number;
  gid: number;
}

export interface FileEntry {
  type: "file";
  bytes: Buffer;
  /** The file that this is, or is an edit of. Null for a new file. */
  origin: Origin | null;
}

/** What a path holds. Null is nothing. */
export type Entry = FileEntry | { type: "link"; target: string } | null;

export function isAbsent(error: unknown): boolean {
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
    const bytes = fs.readFileSync(file);
    const { ino: inode, nlink: links, uid, gid } = stats;
    return { type: "file", bytes, origin: { path, bytes, inode, links, mode: stats.mode & 0o7777, uid, gid } };
  } finally {
    fs.closeSync(file);
  }
}

export function sameEntry(a: Entry, b: Entry): boolean {
  if (a?.type === "file" && b?.type === "file") return a.bytes.equals(b.bytes) && a.origin?.mode === b.origin?.mode;
  if (a?.type === "link" && b?.type === "link") return a.target === b.target;
  return a === b;
}
