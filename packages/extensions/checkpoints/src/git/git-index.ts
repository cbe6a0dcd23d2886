// Git's index file, versions 2 to 4. It has each tracked file's hash with the times at which that was taken, so a file
// whose times still agree need not be read. No Git command prints those times quickly.
import type { Stats } from "node:fs";
import { nameFromBytes } from "../disk.ts";

const HEADER_BYTES = 12;
const AT = { ctime: 0, mtime: 8, inode: 20, mode: 24, size: 36, hash: 40 };
const [IS_EXTENDED, STAGE, NAME_LENGTH, INTENT_TO_ADD] = [0x4000, 0x3000, 0xfff, 0x2000];
const REGULAR_FILE = 0o10;
/** A double holds today's time in milliseconds to about a quarter of this. */
const TIME_PRECISION_MS = 0.001;
const NOT_ASCII = /[\x80-\xff]/;

export class GitIndex {
  /** Where each merged entry begins, by its folder and name. A folder's path is empty or ends in `/`. */
  readonly folders = new Map<string, Map<string, number>>();
  /** The stages of each path that has a conflict. */
  readonly #unmerged = new Map<string, string>();
  readonly #bytes: Buffer;
  readonly #hashBytes: number;
  readonly #writtenAt: number;
  count = 0;
  /** False for a split or a sparse index, which does not list every file. */
  isComplete = true;

  /** No bytes make an empty index. Throws if they are no index. */
  constructor(bytes: Buffer, hashBytes: number, writtenAt: number) {
    this.#bytes = bytes;
    this.#hashBytes = hashBytes;
    this.#writtenAt = writtenAt;
    if (bytes.length > 0) this.#parse();
  }

  hashAt(entry: number): string {
    return this.#bytes.toString("hex", entry + AT.hash, entry + AT.hash + this.#hashBytes);
  }

  /** Of a regular file, and else null. */
  contentAt(entry: number): string | null {
    return this.modeAt(entry) >> 12 === REGULAR_FILE
      ? `${this.hashAt(entry)}.${this.#bytes.readUInt32BE(entry + AT.size)}`
      : null;
  }

  modeAt(entry: number): number {
    return this.#bytes.readUInt32BE(entry + AT.mode);
  }

  /** Whether the regular file still has the entry's content. One as new as the index may have changed within the same tick. */
  describes(entry: number, { ctimeMs, mtimeMs, size, ino }: Stats): boolean {
    return (
      mtimeMs < this.#writtenAt &&
      size > 0 &&
      size === this.#bytes.readUInt32BE(entry + AT.size) &&
      ino >>> 0 === this.#bytes.readUInt32BE(entry + AT.inode) &&
      this.modeAt(entry) >> 12 === REGULAR_FILE &&
      Math.abs(ctimeMs - this.#timeAt(entry + AT.ctime)) < TIME_PRECISION_MS &&
      Math.abs(mtimeMs - this.#timeAt(entry + AT.mtime)) < TIME_PRECISION_MS
    );
  }

  /** A line of `MODE HASH STAGE` for each of the path's stages. Empty if it is not in the index. */
  stagesOf(path: string): string {
    const start = path.lastIndexOf("/") + 1;
    const entry = this.folders.get(path.slice(0, start))?.get(path.slice(start));
    return entry === undefined ? (this.#unmerged.get(path) ?? "") : this.#stageAt(entry, 0);
  }

  /** The paths whose stages differ in `other`. */
  differences(other: GitIndex): string[] {
    const paths = new Set([...this.#unmerged.keys(), ...other.#unmerged.keys()]);
    for (const [folder, names] of other.folders) {
      const own = this.folders.get(folder);
      for (const [name, theirs] of names) {
        const entry = own?.get(name);
        if (
          entry === undefined ||
          this.modeAt(entry) !== other.modeAt(theirs) ||
          this.hashAt(entry) !== other.hashAt(theirs)
        )
          paths.add(folder + name);
      }
    }
    for (const [folder, names] of this.folders) {
      const theirs = other.folders.get(folder);
      for (const name of names.keys()) if (!theirs?.has(name)) paths.add(folder + name);
    }
    return [...paths].filter((path) => this.stagesOf(path) !== other.stagesOf(path));
  }

  #stageAt(entry: number, stage: number): string {
    return `${this.modeAt(entry).toString(8)} ${this.hashAt(entry)} ${stage}\n`;
  }

  #timeAt(at: number): number {
    return this.#bytes.readUInt32BE(at) * 1000 + this.#bytes.readUInt32BE(at + 4) / 1e6;
  }

  #parse(): void {
    const bytes = this.#bytes;
    const version = bytes.readUInt32BE(4);
    if (bytes.toString("latin1", 0, 4) !== "DIRC" || version < 2 || version > 4) throw new Error("it is no Git index");
    this.count = bytes.readUInt32BE(8);
    let [entry, path, folder] = [HEADER_BYTES, "", ""];
    let names = this.#namesIn("");
    for (let left = this.count; left > 0; left--) {
      const flags = bytes.readUInt16BE(entry + AT.hash + this.#hashBytes);
      let at = entry + AT.hash + this.#hashBytes + (flags & IS_EXTENDED ? 4 : 2);
      const isIntent = (flags & IS_EXTENDED) !== 0 && (bytes.readUInt16BE(at - 2) & INTENT_TO_ADD) !== 0;
      // Version 4 gives how many bytes to drop from the previous path, and then the rest.
      let dropped = -1;
      if (version === 4) {
        do dropped = (dropped + 1) * 128 + (bytes.readUInt8(at) & 0x7f);
        while (bytes.readUInt8(at++) & 0x80);
      }
      const end =
        version === 4 || (flags & NAME_LENGTH) === NAME_LENGTH ? bytes.indexOf(0, at) : at + (flags & NAME_LENGTH);
      if (end < 0) throw new Error("it is cut short");
      path = (version === 4 ? path.slice(0, path.length - dropped) : "") + bytes.toString("latin1", at, end);
      const start = path.lastIndexOf("/") + 1;
      if (start !== folder.length || !path.startsWith(folder))
        names = this.#namesIn(decoded((folder = path.slice(0, start))));
      if (flags & STAGE)
        this.#unmerged.set(decoded(path), this.stagesOf(decoded(path)) + this.#stageAt(entry, (flags & STAGE) >> 12));
      else if (!isIntent) names.set(decoded(path.slice(start)), entry);
      entry = version === 4 ? end + 1 : entry + ((end - entry + 8) & ~7);
    }
    // An extension that a reader has to understand begins with a small letter.
    for (; entry + 8 + this.#hashBytes <= bytes.length; entry += 8 + bytes.readUInt32BE(entry + 4))
      if (bytes.readUInt8(entry) > "Z".charCodeAt(0)) this.isComplete = false;
  }

  #namesIn(folder: string): Map<string, number> {
    let names = this.folders.get(folder);
    if (names) return names;
    this.folders.set(folder, (names = new Map<string, number>()));
    if (folder) this.#namesIn(folder.slice(0, folder.lastIndexOf("/", folder.length - 2) + 1).replace(/^\/+$/, ""));
    return names;
  }
}

function decoded(path: string): string {
  return NOT_ASCII.test(path)
    ? path
        .split("/")
        .map((name) => nameFromBytes(Buffer.from(name, "latin1")))
        .join("/")
    : path;
}
