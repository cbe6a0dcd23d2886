// Reads what is at a path. A name that is not UTF-8 is written with one private-use character for each byte above 127.
import { isUtf8 } from "node:buffer";
import {
  accessSync,
  closeSync,
  constants,
  lstatSync,
  openSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  readSync,
  type Stats,
  statfsSync,
} from "node:fs";
import { errorCode, tryOr } from "@codex/protocol";
import {
  ABSENT,
  type ContentId,
  type FileState,
  gitHash,
  hashOf,
  idOfBytes,
  idOfLargeFile,
  isLargeId,
  leftOut,
  sizeOf,
  stateOf,
} from "./file-state.ts";

const ESCAPE_BASE = 0xf700;
const ESCAPED = /[\uf780-\uf7ff]/;
/** What Node puts in place of a byte that is not UTF-8, or one of our own escapes. */
const NEEDS_BYTES = /[\ufffd\uf780-\uf7ff]/;
/** ext4, Btrfs, XFS, tmpfs, overlayfs, F2FS, ZFS and bcachefs. */
const LOCAL_FILE_SYSTEMS = [0xef53, 0x9123683e, 0x58465342, 0x01021994, 0x794c7630, 0xf2f52010, 0x2fc12fc1, 0xca451a4e];
const MAX_COMPARED_BYTES = 256 * 1024 * 1024;
/** Git takes a file for binary if it has a zero among this many bytes at its start. */
const HEAD_BYTES = 8000;
const NO_THROW = { throwIfNoEntry: false };

export interface Reading {
  /** A larger file is not read. */
  maxFileBytes: number;
  /** What is hidden from the thread is never read. */
  isHidden: (path: string) => boolean;
  /** The id that a large file had before an undo copied it back. */
  originalId: (id: ContentId) => ContentId;
}

export interface Found {
  state: FileState;
  /** Of a file that was read. */
  bytes?: Buffer;
}

export function nameFromBytes(bytes: Buffer): string {
  const text = bytes.toString();
  if (isUtf8(bytes) && !ESCAPED.test(text)) return text;
  return String.fromCharCode(...[...bytes].map((byte) => (byte < 0x80 ? byte : ESCAPE_BASE + byte)));
}

/** The path as the file system knows it. */
export function onDisk(path: string): string | Buffer {
  if (!ESCAPED.test(path)) return path;
  const bytesOf = (part: string): Buffer =>
    Buffer.from(ESCAPED.test(part) ? [part.charCodeAt(0) - ESCAPE_BASE] : [...Buffer.from(part)]);
  return Buffer.concat(path.split(/([\uf780-\uf7ff])/).map(bytesOf));
}

/** Null if the folder cannot be listed. */
export function namesIn(folder: string): string[] | null {
  try {
    const names = readdirSync(onDisk(folder));
    return NEEDS_BYTES.test(names.join("")) ? readdirSync(onDisk(folder), "buffer").map(nameFromBytes) : names;
  } catch {
    return null;
  }
}

/** Undefined for what is missing, and null for what a closed folder keeps from us. */
export function statsAt(path: string): Stats | undefined | null {
  try {
    return lstatSync(onDisk(path), NO_THROW);
  } catch (error) {
    return errorCode(error) === "EACCES" ? null : undefined;
  }
}

function allows(path: string, mode: number): boolean {
  return tryOr(() => accessSync(onDisk(path), mode) === undefined, false);
}

export function isReadable(path: string): boolean {
  return allows(path, constants.R_OK);
}

/** Whether a program of the user's could write to the file, if need be after changing its mode. */
export function couldBeWritten(path: string): boolean {
  return statsAt(path)?.uid === process.geteuid?.() || allows(path, constants.W_OK);
}

/** Whether Linux sees every change there, as it does not on a network file system or in a folder shared with a virtual machine. */
export function isOnLocalDisk(path: string): boolean {
  try {
    return process.platform === "linux" && LOCAL_FILE_SYSTEMS.includes(statfsSync(onDisk(path)).type >>> 0);
  } catch {
    return false;
  }
}

/** A running command could put a link to a hidden file in the way, so this throws unless it opens the very path. */
export function openExactly(path: string): number {
  const file = openSync(onDisk(path), constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  if (process.platform !== "linux" || readlinkSync(`/proc/self/fd/${file}`, "buffer").equals(Buffer.from(onDisk(path))))
    return file;
  closeSync(file);
  throw new Error("it was moved while it was being opened");
}

export function readExactly(path: string): Buffer {
  const file = openExactly(path);
  try {
    return readFileSync(file);
  } finally {
    closeSync(file);
  }
}

function isMixed(bytes: Buffer): boolean {
  return bytes.includes("\r\n") && /(?<!\r)\n/.test(bytes.toString("latin1"));
}

/** Git stores such a text with one kind of line ending, from which the file cannot be made again. */
export function hasMixedLineEndings(path: string, { size }: Stats): boolean {
  const file = tryOr(() => openExactly(path), null);
  if (file === null) return false;
  try {
    const buffer = Buffer.allocUnsafe(Math.min(size, HEAD_BYTES));
    const head = buffer.subarray(0, readSync(file, buffer, 0, buffer.length, 0));
    return !head.includes(0) && (size > MAX_COMPARED_BYTES || isMixed(size > HEAD_BYTES ? readFileSync(file) : head));
  } finally {
    closeSync(file);
  }
}

/** Git may store a text with LF in place of each CRLF. The file then has the id of Git's version. */
function identify(bytes: Buffer, likely: ContentId[]): ContentId {
  const id = idOfBytes(bytes);
  if (likely.length === 0 || likely.includes(id) || !bytes.includes("\r\n") || isMixed(bytes)) return id;
  const normal = gitHash(Buffer.from(bytes.toString("latin1").replaceAll("\r\n", "\n"), "latin1"));
  return likely.find((each) => hashOf(each) === normal) ?? id;
}

/**
 * Follows no link at `path` itself. Pipes, sockets and devices hold nothing, and count as absent. `known` are ids that
 * the content may well have. A large file is read only to compare it with one of those.
 */
export function readState(
  path: string,
  stats: Stats | undefined | null,
  reading: Reading,
  known: (ContentId | null)[] = [],
): Found {
  if (stats === null) return { state: leftOut("unreadable") };
  if (!stats || !(stats.isFile() || stats.isDirectory() || stats.isSymbolicLink())) return { state: ABSENT };
  if (reading.isHidden(path)) return { state: leftOut("hidden", stats) };
  if (stats.isDirectory()) return { state: stateOf("folder", stats) };
  try {
    if (stats.isSymbolicLink())
      return { state: stateOf("link", stats, nameFromBytes(readlinkSync(onDisk(path), "buffer"))) };
    const likely = known.flatMap((id) => (id && !id.startsWith("L") && sizeOf(id) === stats.size ? [id] : []));
    const largeId = (): ContentId => reading.originalId(idOfLargeFile(stats));
    const isLarge = stats.size > reading.maxFileBytes || (known.some(isLargeId) && known.includes(largeId()));
    const bytes = isLarge && (likely.length === 0 || stats.size > MAX_COMPARED_BYTES) ? null : readExactly(path);
    const id = bytes && identify(bytes, likely);
    if (bytes && id && (!isLarge || likely.includes(id))) return { state: stateOf("file", stats, id), bytes };
    return { state: stateOf("file", stats, largeId()) };
  } catch {
    return { state: leftOut("unreadable", stats) };
  }
}
