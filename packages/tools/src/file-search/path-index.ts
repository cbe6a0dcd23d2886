import { existsSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import type { FuzzyFileSearchResult } from "@codex/protocol";
import { runRipgrep } from "../files/run-ripgrep.ts";

/** Past this, as in a search of a whole disk, the rest is not listed. */
const MAX_FILES = 500_000;
const TOP_SCORE = 1_000_000;

export type PathMatch = Omit<FuzzyFileSearchResult, "root">;

/** Gives the best matches first, or for an empty query what is directly in the root. */
export type PathIndex = (query: string, limit: number) => PathMatch[];

async function listFiles(root: string, signal: AbortSignal): Promise<string[]> {
  if (!statSync(root, { throwIfNoEntry: false })?.isDirectory()) return [];
  const files: string[] = [];
  let unfinished = "";
  const hiding = existsSync(join(root, ".codexignore")) ? ["--ignore-file=.codexignore"] : [];
  await runRipgrep(["--files", "--null", ...hiding], { cwd: root, target: ".", signal }, (text, stream) => {
    if (stream === "stderr") return true;
    const names = (unfinished + text).split("\0");
    unfinished = names.pop() ?? "";
    for (const name of names) files.push(name.slice("./".length));
    return files.length < MAX_FILES;
  });
  // Ripgrep's order differs from run to run, and equal matches should not change places.
  return files.sort();
}

function foldersOf(files: string[]): Set<string> {
  const folders = new Set<string>();
  for (const file of files) {
    for (let end = file.lastIndexOf("/"); end > 0; end = file.lastIndexOf("/", end - 1)) {
      const folder = file.slice(0, end);
      if (folders.has(folder)) break;
      folders.add(folder);
    }
  }
  return folders;
}

function inCodePoints(path: string, offsets: readonly number[]): number[] {
  return [...new Set(offsets.map((offset) => Array.from(path.slice(0, offset + 1)).length - 1))];
}

/** Indexes the files under `root` that are not ignored, and their folders. A root that is missing has none. */
export async function indexPaths(root: string, signal: AbortSignal): Promise<PathIndex> {
  const [{ go, snapshot }, files] = await Promise.all([import("./fuzzysort.lazy.ts"), listFiles(root, signal)]);
  const folders = foldersOf(files);
  const targets = snapshot([...files, ...folders]);
  const topLevel = [...folders, ...files]
    .filter((path) => !path.includes("/"))
    .map((target) => ({ target, score: 0, indexes: [] }));
  return (query, limit) =>
    (query.trim() === "" ? topLevel.slice(0, limit) : go(query, targets, { limit, threshold: 0 })).map(
      ({ target: path, score, indexes }) => ({
        path,
        match_type: folders.has(path) ? "directory" : "file",
        file_name: basename(path),
        score: Math.round(score * TOP_SCORE),
        indices: inCodePoints(path, indexes),
      }),
    );
}
