// The submodules that a repository's index names. Git looks into each, so a repository there matters however deep it lies.
import { join } from "node:path";
import { statsOf } from "@codex/host";
import { signatureOf } from "../revert/snapshot.ts";
import { hashBytesOf, indexFilesOf, readIndex, visitEntries } from "./index-entries.ts";

const GITLINK_MODE = Buffer.from([0, 0, 0xe0, 0]);

/** Paths relative to the working tree. A damaged index gives those that could be read. */
export function gitlinksIn(index: Buffer, hashBytes: number): string[] {
  if (!index.includes(GITLINK_MODE)) return [];
  const found: string[] = [];
  visitEntries(index, hashBytes, (modeAt, _, path) => {
    if (index[modeAt + 2] === GITLINK_MODE[2]) found.push(path().toString());
  });
  return found;
}

const known = new Map<string, { signature: string; paths: string[] }>();

export function gitlinksOf(gitFolder: string): string[] {
  const stats = statsOf(join(gitFolder, "index"));
  if (!stats?.isFile()) return [];
  const signature = signatureOf(stats);
  const entry = known.get(gitFolder);
  if (entry?.signature === signature) return entry.paths;
  const hashBytes = hashBytesOf(gitFolder);
  const paths = indexFilesOf(gitFolder).flatMap((file) => gitlinksIn(readIndex(file), hashBytes));
  known.set(gitFolder, { signature, paths });
  return paths;
}
