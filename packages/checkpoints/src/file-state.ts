// What is at a path, as one short string. Equal strings mean equal content, kind and mode.
import { createHash } from "node:crypto";
import { readFileSync, readlinkSync, type Stats } from "node:fs";

/** `file MODE HASH`, `link TARGET`, `folder MODE`, `none`, or a reason for leaving it out and a stamp. */
export type FileState = string;

export const ABSENT: FileState = "none";

const LEFT_OUT = ["ignored", "large", "unreadable", "hidden"] as const;
export type LeftOutReason = (typeof LEFT_OUT)[number];

export interface Reading {
  maxFileBytes: number;
  /** What is hidden from the thread is never read. */
  isHidden: (path: string) => boolean;
  /** Gets the content of each file that is read. */
  keep(hash: string, bytes: Buffer): void;
}

export function kindOf(state: FileState): string {
  return state.split(" ", 1)[0] ?? "";
}

export function modeOf(state: FileState): number {
  return Number.parseInt(state.split(" ")[1] ?? "", 8);
}

export function hashOf(state: FileState): string | null {
  return kindOf(state) === "file" ? (state.split(" ")[2] ?? null) : null;
}

export function linkTargetOf(state: FileState): string {
  return state.slice("link ".length);
}

export function whyLeftOut(state: FileState): LeftOutReason | null {
  return LEFT_OUT.find((reason) => state.startsWith(reason)) ?? null;
}

/** It differs whenever the file may have changed. */
export function stampOf({ ctimeMs, mtimeMs, ino, size }: Stats): string {
  return `${Math.round((ctimeMs + mtimeMs) * 16)}:${ino}:${size}`;
}

/** It equals no stamp, so the file is read again. */
export function unsettledStamp({ ino }: Stats): string {
  return `?:${ino}`;
}

export function inodeOf(stamp: string): number {
  return Number(stamp.split(":")[1]);
}

export function leftOut(reason: LeftOutReason, stats: Stats | null): FileState {
  return `${reason} ${stats?.isDirectory() ? "folder" : "file"} ${stats ? stampOf(stats) : ""}`;
}

export function isFolder(state: FileState): boolean {
  return /^(\w+ )?folder /.test(state) && kindOf(state) !== "link";
}

/** Follows no link at `path` itself. */
export function readState(path: string, stats: Stats | undefined, reading: Reading): FileState {
  if (!stats) return ABSENT;
  if (reading.isHidden(path)) return leftOut("hidden", stats);
  const mode = (stats.mode & 0o7777).toString(8);
  if (stats.isDirectory()) return `folder ${mode}`;
  if (stats.size > reading.maxFileBytes && stats.isFile()) return leftOut("large", stats);
  let bytes: Buffer;
  try {
    if (stats.isSymbolicLink()) return `link ${readlinkSync(path)}`;
    if (!stats.isFile()) return leftOut("unreadable", null);
    bytes = readFileSync(path);
  } catch {
    return leftOut("unreadable", stats);
  }
  const hash = createHash("sha256").update(bytes).digest("base64url");
  reading.keep(hash, bytes);
  return `file ${mode} ${hash}`;
}
