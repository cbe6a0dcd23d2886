// The one way to read a file that is known only by its name. A named pipe or a device in its place could block the
// process, signals included, or never end. All of these throw what `fileErrorReason` can put into words.
import { type BigIntStats, closeSync, constants, fstatSync, openSync, readSync, statSync } from "node:fs";
import { tryOr } from "@codex/protocol";
import { PipeRetry } from "./pipe-retry.ts";

const MB = 1024 * 1024;
const MAX_SETTINGS_BYTES = 4 * MB;
const CHUNK_BYTES = 64 * 1024;
const { O_NOCTTY, O_NONBLOCK, O_RDONLY } = constants;

// Without `bigint`, a pipe's stats stay in a buffer that Node's module loader then misreads.
const BIG = { bigint: true } as const;

/** A link to `/dev/null` is a usual way to switch a file off, so that device counts as an empty file. */
function refuseIrregular(stats: BigIntStats): void {
  if (stats.isFile() || (stats.isCharacterDevice() && stats.rdev === statSync("/dev/null", BIG).rdev)) return;
  if (stats.isDirectory()) throw Object.assign(new Error("it is a folder"), { code: "EISDIR" });
  if (stats.isFIFO()) throw new Error("it is a named pipe, not a regular file");
  throw new Error(`it is ${stats.isSocket() ? "a socket" : "a device"}, not a regular file`);
}

/** Throws if something other than a regular file is at `path`. For a file that another program or library opens. */
export function checkRegularFile(path: string): void {
  const stats = statSync(path, { ...BIG, throwIfNoEntry: false });
  if (stats) refuseIrregular(stats);
}

/** Returns a descriptor, which the caller closes. A file that `flags` create is private. */
export function openRegularFile(path: string, flags: number = O_RDONLY): number {
  // Merely opening a pipe or a device can disturb whoever uses it.
  checkRegularFile(path);
  const file = openSync(path, flags | O_NONBLOCK | O_NOCTTY, 0o600);
  try {
    refuseIrregular(fstatSync(file, BIG));
    return file;
  } catch (error) {
    closeSync(file);
    throw error;
  }
}

/** Reads to the end and closes `file`. Its stated size is only a hint: it may grow, and those in /proc state none. */
function readAll(file: number, maxBytes: number, read: (buffer: Buffer) => number): Buffer {
  const tooLarge = (): Error => new Error(`it is larger than ${maxBytes / MB} MB`);
  try {
    const stated = Number(fstatSync(file, BIG).size);
    if (stated > maxBytes) throw tooLarge();
    const chunks: Buffer[] = [];
    for (let size = 0; size <= maxBytes;) {
      const buffer = Buffer.allocUnsafe(size < stated ? stated - size + 1 : CHUNK_BYTES);
      const count = read(buffer);
      size += count;
      chunks.push(count < CHUNK_BYTES ? Buffer.from(buffer.subarray(0, count)) : buffer.subarray(0, count));
      if (count === 0) return Buffer.concat(chunks);
    }
    throw tooLarge();
  } finally {
    closeSync(file);
  }
}

export function readRegularFile(path: string, maxBytes: number = MAX_SETTINGS_BYTES): Buffer {
  const file = openRegularFile(path);
  return readAll(file, maxBytes, (buffer) => readSync(file, buffer));
}

/** Never throws: a file that is missing, irregular, unreadable or too large counts as empty. */
export function readTextOrEmpty(path: string, maxBytes?: number): string {
  return tryOr(() => new TextDecoder().decode(readRegularFile(path, maxBytes)), "");
}

/** For a file that the user names in a flag. That may be a pipe, as `<(command)` makes one, if it ends soon. */
export function readFileOrPipe(path: string, maxBytes: number = MAX_SETTINGS_BYTES): Buffer {
  if (!statSync(path, BIG).isFIFO()) return readRegularFile(path, maxBytes);
  const file = openSync(path, O_RDONLY | O_NONBLOCK);
  const pipe = new PipeRetry();
  const bytes = readAll(file, maxBytes, (buffer) => pipe.retry("EAGAIN", () => readSync(file, buffer)));
  if (bytes.length === 0) throw new Error("it is a pipe to which nothing was written");
  return bytes;
}
