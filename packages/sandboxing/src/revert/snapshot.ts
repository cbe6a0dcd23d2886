// A copy in memory of a small file or folder, to tell whether a command has changed it and to put it back.
import { closeSync, constants, fstatSync, openSync, readFileSync, type Stats } from "node:fs";
import { join } from "node:path";
import { entriesOf, linkTarget, namesIn, statsOf } from "@codex/host";

export interface FileSnapshot {
  kind: "file";
  mode: number;
  signature: string;
  /** In base64. Null for one that is too large, cannot be read or is no regular file. */
  content: string | null;
}

/** Null stands for a path that does not exist. It is plain data, so that the clean-up program can be sent it. */
export type Snapshot =
  | FileSnapshot
  | { kind: "link"; target: string }
  | { kind: "folder"; mode: number; entries: [name: string, snapshot: Snapshot][] }
  | null;

const MAX_ENTRIES = 1000;
const MAX_BYTES = 8 * 1024 * 1024;

export function signatureOf({ ino, size, ctimeMs }: Stats): string {
  return `${ino}:${size}:${ctimeMs}`;
}

export function fitsSnapshot(path: string): boolean {
  const paths = [path];
  let bytes = 0;
  for (const each of paths) {
    const stats = statsOf(each);
    if (stats?.isDirectory())
      paths.push(
        ...entriesOf(each)
          .slice(0, MAX_ENTRIES)
          .map(({ name }) => join(each, name)),
      );
    else bytes += stats?.size ?? 0;
    if (paths.length > MAX_ENTRIES || bytes > MAX_BYTES) return false;
  }
  return true;
}

/** Gives `previous` itself if nothing has changed. What `skips` names is left out, and may change. */
export function takeSnapshot(
  path: string,
  previous: Snapshot,
  skips: (path: string) => boolean = () => false,
): Snapshot {
  const stats = statsOf(path);
  if (!stats) return null;
  const mode = stats.mode & 0o7777;
  if (stats.isSymbolicLink()) {
    const target = linkTarget(path) ?? "";
    return previous?.kind === "link" && previous.target === target ? previous : { kind: "link", target };
  }
  if (!stats.isDirectory()) {
    const signature = signatureOf(stats);
    if (previous?.kind === "file" && previous.signature === signature) return previous;
    return { kind: "file", mode, signature, content: readContent(path) };
  }
  const before = new Map(previous?.kind === "folder" ? previous.entries : []);
  const entries = namesIn(path)
    .filter((name) => !skips(join(path, name)))
    .map((name): [string, Snapshot] => [name, takeSnapshot(join(path, name), before.get(name) ?? null, skips)]);
  const isSame = entries.length === before.size && entries.every(([name, entry]) => before.get(name) === entry);
  return isSame && previous?.kind === "folder" && previous.mode === mode ? previous : { kind: "folder", mode, entries };
}

/** Never follows a link, and never waits for a named pipe. */
export function readContent(path: string): string | null {
  try {
    const file = openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    try {
      const stats = fstatSync(file);
      return stats.isFile() && stats.size <= MAX_BYTES ? readFileSync(file, "base64") : null;
    } finally {
      closeSync(file);
    }
  } catch {
    return null;
  }
}
