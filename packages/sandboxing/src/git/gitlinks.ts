// The submodules that a repository's index names. Git looks into each, so a repository there matters however deep it lies.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { namesIn, statsOf } from "@codex/host";
import { tryOr } from "@codex/protocol";
import { signatureOf } from "../revert/snapshot.ts";
import { readConfigText } from "./locate.ts";

const GITLINK_MODE = Buffer.from([0, 0, 0xe0, 0]);
const [HEADER_BYTES, MODE_OFFSET, HASH_OFFSET, EXTENDED, NAME_LENGTH] = [12, 24, 40, 0x4000, 0xfff];
const MAX_INDEX_BYTES = 512 * 1024 * 1024;

/** Paths relative to the working tree. A damaged index gives those that could be read. */
export function gitlinksIn(index: Buffer, hashBytes: number): string[] {
  if (index.length < HEADER_BYTES || !index.includes(GITLINK_MODE)) return [];
  const isCompressed = index.readUInt32BE(4) === 4;
  const found: string[] = [];
  let path: Buffer = Buffer.alloc(0);
  for (let count = index.readUInt32BE(8), at = HEADER_BYTES; count > 0; count--) {
    const flagsAt = at + HASH_OFFSET + hashBytes;
    if (flagsAt + 2 >= index.length) break;
    let nameAt = flagsAt + (index.readUInt16BE(flagsAt) & EXTENDED ? 4 : 2);
    // Version 4 gives how much of the previous path to drop, and then only the rest.
    let dropped = isCompressed ? -1 : path.length;
    for (let byte = isCompressed ? 0x80 : 0; byte & 0x80;) {
      byte = index[nameAt++] ?? 0;
      dropped = (dropped + 1) * 0x80 + (byte & 0x7f);
    }
    const length = isCompressed ? NAME_LENGTH : index.readUInt16BE(flagsAt) & NAME_LENGTH;
    const end = length === NAME_LENGTH ? index.indexOf(0, nameAt) : nameAt + length;
    if (end < 0 || end > index.length) break;
    const isGitlink = index[at + MODE_OFFSET + 2] === GITLINK_MODE[2];
    if (isGitlink || isCompressed)
      path = Buffer.concat([path.subarray(0, Math.max(path.length - dropped, 0)), index.subarray(nameAt, end)]);
    if (isGitlink) found.push(path.toString());
    at = isCompressed ? end + 1 : at + ((end - at + 8) & ~7);
  }
  return found;
}

const known = new Map<string, { signature: string; paths: string[] }>();

export function gitlinksOf(gitFolder: string): string[] {
  const stats = statsOf(join(gitFolder, "index"));
  if (!stats?.isFile()) return [];
  const signature = signatureOf(stats);
  const entry = known.get(gitFolder);
  if (entry?.signature === signature) return entry.paths;
  const hashBytes = /objectformat\s*=\s*sha256/i.test(readConfigText(join(gitFolder, "config")) ?? "") ? 32 : 20;
  const files = namesIn(gitFolder).filter((name) => /^(index$|sharedindex\.)/.test(name));
  const paths = files.flatMap((name) => gitlinksIn(readIndex(join(gitFolder, name)), hashBytes));
  known.set(gitFolder, { signature, paths });
  return paths;
}

function readIndex(path: string): Buffer {
  const stats = statsOf(path);
  if (!stats?.isFile() || stats.size > MAX_INDEX_BYTES) return Buffer.alloc(0);
  return tryOr(() => readFileSync(path), Buffer.alloc(0));
}
