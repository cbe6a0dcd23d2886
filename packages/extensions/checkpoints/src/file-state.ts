// What is at a path, as one short string.
import { createHash } from "node:crypto";
import type { Stats } from "node:fs";
import type { LeftOutReason } from "@codex/protocol";

/**
 * `file MODE OWNER CONTENT`, `link MODE OWNER TARGET`, `folder MODE OWNER`, `none`, or the reason why it is left out.
 * The owner is `UID:GID`, `-` for the user, or `?` where it was not recorded.
 */
export type FileState = string;

/** `HASH.SIZE`, with the hash that Git would give it. A large file is not read, and is known by its inode and times instead. */
export type ContentId = string;

export interface Change {
  /** Absolute, or a name that begins with `git:`. */
  path: string;
  before: FileState;
  after: FileState;
  /** The file was written to, and not replaced, so its other hard links changed too. */
  isInPlace?: boolean;
  /** When the file was made, if it did not come from a path that is covered. */
  bornAt?: number;
}

export const ABSENT: FileState = "none";

const LEFT_OUT: LeftOutReason[] = ["rebuildable", "repository", "large", "unreadable", "hidden", "ignored"];

type Rights = Pick<Stats, "mode" | "uid" | "gid">;

export function stateOf(kind: "file" | "link" | "folder", { mode, uid, gid }: Rights, rest?: string): FileState {
  const isOwn = uid === (process.geteuid?.() ?? 0) && gid === (process.getegid?.() ?? 0);
  return `${kind} ${(mode & 0o7777).toString(8)} ${isOwn ? "-" : `${uid}:${gid}`}${rest === undefined ? "" : ` ${rest}`}`;
}

/** The state of a path that is not recorded. For a file, the state changes whenever the file does. */
export function leftOut(reason: LeftOutReason, stats?: Stats): FileState {
  return stats?.isDirectory() ? `${reason} folder` : `${reason} file ${stats ? `${stats.mtimeMs}:${stats.size}` : ""}`;
}

export function kindOf(state: FileState): string {
  return state.split(" ", 1)[0] ?? "";
}

export function modeOf(state: FileState): number {
  return Number.parseInt(state.split(" ", 2)[1] ?? "", 8);
}

export function ownerOf(state: FileState): string {
  return state.split(" ", 3)[2] ?? "?";
}

export function contentOf(state: FileState): ContentId | null {
  return state.startsWith("file ") ? state.slice(state.lastIndexOf(" ") + 1) : null;
}

export function linkTargetOf(state: FileState): string {
  return state.split(" ").slice(3).join(" ");
}

export function whyLeftOut(state: FileState): LeftOutReason | null {
  return LEFT_OUT.find((reason) => state.startsWith(reason)) ?? null;
}

/** Also true of a folder that is left out. */
export function isFolder(state: FileState): boolean {
  return /^(\w+ )?folder\b/.test(state);
}

export function isSameState(a: FileState, b: FileState): boolean {
  const withoutOwner = (state: FileState): string => state.split(" ").toSpliced(2, 1).join(" ");
  return a === b || ([a, b].some((state) => ownerOf(state) === "?") && withoutOwner(a) === withoutOwner(b));
}

export function gitHash(bytes: Buffer): string {
  return createHash("sha1").update(`blob ${bytes.length}\0`).update(bytes).digest("hex");
}

export function idOfBytes(bytes: Buffer): ContentId {
  return `${gitHash(bytes)}.${bytes.length}`;
}

/** It stays the same when the file is moved or linked. */
export function idOfLargeFile({ ino, birthtimeMs, mtimeMs, size }: Stats): ContentId {
  return `L${ino}-${Math.round(mtimeMs * 1000)}-${Math.floor(birthtimeMs)}.${size}`;
}

export function isLargeId(id: ContentId | null): id is ContentId {
  return id?.startsWith("L") ?? false;
}

export function hashOf(id: ContentId): string {
  return id.slice(0, id.indexOf("."));
}

export function sizeOf(id: ContentId): number {
  return Number(id.slice(id.indexOf(".") + 1));
}
