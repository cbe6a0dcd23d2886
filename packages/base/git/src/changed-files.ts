// Which files differ from HEAD, without their content.
import { createHash } from "node:crypto";
import { lstatSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { setImmediate as nextTurnOfEventLoop } from "node:timers/promises";
import { statsOf } from "@codex/host";
import { type GitOptions, runGit } from "./run.ts";
import { addToIndex, type IndexEntry, withScratchIndex } from "./scratch-index.ts";

/** Git reads an untracked file to see whether it is a deleted one under a new name. These bound that work. */
const RENAME_LIMITS = { fileBytes: 16 * 1024 * 1024, totalBytes: 256 * 1024 * 1024, similarFiles: 1000 };
/** Git keeps all of them mapped into memory, and the system allows only so many mappings. */
const MAX_CANDIDATES_FOR_GIT = 10_000;
const FILES_AT_A_TIME = 2000;
const RAW_ENTRY = /:(\d+) \d+ (\w+) \w+ (?:R\d*\0([^\0]*)|([A-Z])\d*)\0([^\0]*)\0/g;

export interface ChangedFile {
  /** Its new name, relative to the repository's top folder. For a deleted file, the old one. */
  name: string;
  /** The file in HEAD. Null for a new one. */
  old: IndexEntry | null;
  isDeleted: boolean;
}

/** Null if there is no such file or link. */
export function sizeOf(path: string): number | null {
  const stats = statsOf(path);
  return stats?.isFile() || stats?.isSymbolicLink() ? stats.size : null;
}

async function differences(base: string, options: GitOptions): Promise<ChangedFile[]> {
  const flags = ["--raw", "-z", "--no-abbrev", "--find-renames", `-l${RENAME_LIMITS.similarFiles}`];
  const listing = await runGit(["diff", ...flags, base, "--"], options);
  return Array.from(listing.matchAll(RAW_ENTRY), ([, mode = "", oid = "", from, status, name = ""]) => ({
    name,
    old: /^0+$/.test(mode) ? null : { name: from ?? name, mode, oid },
    isDeleted: status === "D",
  }));
}

async function renameCandidates(root: string, untracked: string[]): Promise<string[]> {
  const candidates: string[] = [];
  let total = 0;
  for (const [index, name] of untracked.entries()) {
    if (index % FILES_AT_A_TIME === 0) await nextTurnOfEventLoop();
    const size = sizeOf(join(root, name));
    // All empty files are alike, so none tells where it came from.
    if (!size || size > RENAME_LIMITS.fileBytes || total + size > RENAME_LIMITS.totalBytes) continue;
    total += size;
    candidates.push(name);
  }
  return candidates;
}

/** The id that the file would have as a blob of the repository that `commit` is in. */
function blobId(path: string, commit: string): string | null {
  try {
    if (!lstatSync(path).isFile()) return null;
    const bytes = readFileSync(path);
    return createHash(commit.length === 40 ? "sha1" : "sha256")
      .update(`blob ${bytes.length}\0`)
      .update(bytes)
      .digest("hex");
  } catch {
    return null; // It stays a new file.
  }
}

/** Pairs deleted files with untracked ones of the very same content. Among equal files, the same base name wins. */
async function withExactRenames(
  root: string,
  base: string,
  tracked: ChangedFile[],
  names: string[],
): Promise<ChangedFile[]> {
  const files = new Set(tracked);
  const deleted = new Map<string, ChangedFile[]>();
  for (const file of tracked.filter(({ isDeleted }) => isDeleted).reverse()) {
    for (const key of [`${file.old?.oid}/${basename(file.name)}`, `${file.old?.oid}`])
      if (!deleted.get(key)?.push(file)) deleted.set(key, [file]);
  }
  const take = (key: string): ChangedFile | undefined => {
    for (let file; (file = deleted.get(key)?.pop());) if (files.delete(file)) return file;
    return undefined;
  };
  for (const [index, name] of names.entries()) {
    if (index % FILES_AT_A_TIME === 0) await nextTurnOfEventLoop();
    const oid = blobId(join(root, name), base);
    const source = oid && (take(`${oid}/${basename(name)}`) ?? take(oid));
    if (source) files.add({ name, old: source.old, isDeleted: false });
  }
  return [...files];
}

/** Git finds a rename only to a file that is in the index, as after `git mv`. */
async function withUnstagedRenames(
  root: string,
  base: string,
  tracked: ChangedFile[],
  untracked: string[],
): Promise<ChangedFile[]> {
  const names = await renameCandidates(root, untracked);
  if (names.length > MAX_CANDIDATES_FOR_GIT) return withExactRenames(root, base, tracked, names);
  return withScratchIndex(root, "copy", async (options) => {
    const oid = (await runGit(["hash-object", "-w", "--stdin"], options)).trim();
    await addToIndex(
      names.map((name) => ({ name, mode: "100644", oid })),
      options,
    );
    return differences(base, options);
  });
}

/** In the order of their names. Untracked files count as new. `commit` is what they are compared with. */
export async function changedFiles(root: string, commit = "HEAD"): Promise<ChangedFile[]> {
  const options = { cwd: root };
  const head = await runGit(["rev-parse", "--verify", "--quiet", commit], { ...options, okCodes: [0, 1] });
  const base = (head || (await runGit(["hash-object", "-t", "tree", "--stdin"], options))).trim();
  const [listing, tracked] = await Promise.all([
    runGit(["ls-files", "--others", "--exclude-standard", "-z"], options),
    differences(base, options),
  ]);
  const untracked = listing.split("\0").filter(Boolean);
  const mayHaveMoved = untracked.length > 0 && tracked.some(({ isDeleted }) => isDeleted);
  const known = mayHaveMoved ? await withUnstagedRenames(root, base, tracked, untracked) : tracked;
  const files = new Map(untracked.map((name): [string, ChangedFile] => [name, { name, old: null, isDeleted: false }]));
  // What `git rm --cached` left behind will be gone from the next commit.
  for (const file of [...tracked.filter(({ name }) => files.has(name)), ...known]) files.set(file.name, file);
  return [...files.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
}
