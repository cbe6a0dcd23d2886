// Reads the entries of Git's index file, in versions 2 to 4.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { namesIn, statsOf } from "@codex/host";
import { tryOr } from "@codex/protocol";
import { readConfigText } from "./locate.ts";

const [HEADER_BYTES, MODE_OFFSET, HASH_OFFSET, EXTENDED, NAME_LENGTH] = [12, 24, 40, 0x4000, 0xfff];
const MAX_INDEX_BYTES = 512 * 1024 * 1024;

/** Takes the offsets of an entry's mode and of its extended flags, where those exist. `path` works only during the call. */
type Visitor = (modeAt: number, extendedAt: number | null, path: () => Buffer) => void;

/** A damaged index gives the entries that could be read. */
export function visitEntries(index: Buffer, hashBytes: number, visit: Visitor): void {
  if (index.length < HEADER_BYTES) return;
  const isCompressed = index.readUInt32BE(4) === 4;
  let whole: Buffer = Buffer.alloc(0);
  let [nameAt, end] = [0, 0];
  const path = (): Buffer => (isCompressed ? whole : index.subarray(nameAt, end));
  for (let count = index.readUInt32BE(8), at = HEADER_BYTES; count > 0; count--) {
    const flagsAt = at + HASH_OFFSET + hashBytes;
    if (flagsAt + 2 >= index.length) break;
    const isExtended = (index.readUInt16BE(flagsAt) & EXTENDED) !== 0;
    nameAt = flagsAt + (isExtended ? 4 : 2);
    // Version 4 gives how much of the previous path to drop, and then only the rest.
    let dropped = -1;
    for (let byte = isCompressed ? 0x80 : 0; byte & 0x80;) {
      byte = index[nameAt++] ?? 0;
      dropped = (dropped + 1) * 0x80 + (byte & 0x7f);
    }
    const length = isCompressed ? NAME_LENGTH : index.readUInt16BE(flagsAt) & NAME_LENGTH;
    end = length === NAME_LENGTH ? index.indexOf(0, nameAt) : nameAt + length;
    if (end < 0 || end > index.length) break;
    if (isCompressed)
      whole = Buffer.concat([whole.subarray(0, Math.max(whole.length - dropped, 0)), index.subarray(nameAt, end)]);
    visit(at + MODE_OFFSET, isExtended ? flagsAt + 2 : null, path);
    at = isCompressed ? end + 1 : at + ((end - at + 8) & ~7);
  }
}

export function hashBytesOf(gitFolder: string): number {
  return /objectformat\s*=\s*sha256/i.test(readConfigText(join(gitFolder, "config")) ?? "") ? 32 : 20;
}

/** A split index has most of its entries in a second file. */
export function indexFilesOf(gitFolder: string): string[] {
  return namesIn(gitFolder).flatMap((name) => (/^(index$|sharedindex\.)/.test(name) ? join(gitFolder, name) : []));
}

/** Empty for a link, and for what cannot be read. */
export function readIndex(path: string): Buffer {
  const stats = statsOf(path);
  if (!stats?.isFile() || stats.size > MAX_INDEX_BYTES) return Buffer.alloc(0);
  return tryOr(() => readFileSync(path), Buffer.alloc(0));
}
