import { existsSync, readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { isFile, namesIn, statsOf } from "@codex/host";
import { runGit } from "../run.ts";
import { withScratchIndex } from "../scratch-index.ts";
import {
  changedEntries,
  checkOut,
  gitLine,
  gitNames,
  takeSnapshot,
  uncommittedNames,
  withTwoIndexes,
} from "./snapshots.ts";

/**
 * The names of folders that only tools fill, with packages, caches or builds. People also keep results and scripts in
 * `dist`, `build`, `out`, `target` and `bin`, so those names are not here.
 */
const GENERATED =
  /^(node_modules|\.?venv|vendor|htmlcov|__pycache__|.*\.egg-info|\..*cache|\.(next|nuxt|svelte-kit|turbo|vite|tox|nox|gradle|build|dart_tool)|_build|Pods)$/;

export interface GitWorktree {
  path: string;
  head: string;
  /** Null for a detached HEAD. */
  branch: string | null;
}

/** By name, the ids of uncommitted files that were copied between a worktree and its main checkout. */
export type SharedFiles = Record<string, string>;

export async function listWorktrees(main: string): Promise<GitWorktree[]> {
  const listing = await runGit(["worktree", "list", "--porcelain"], { cwd: main });
  const entries = listing.matchAll(/^worktree (.+)\nHEAD (\w+)(?:\nbranch refs\/heads\/(.+))?/gm);
  return Array.from(entries, ([, path = "", head = "", branch = null]) => ({ path: resolve(path), head, branch }));
}

/** Checks out the HEAD of `source` at `path`, on a new branch. */
export async function addWorktree(source: string, path: string, branch: string): Promise<void> {
  // The checkout is a call of its own, so that it runs under the worktree's config with its drivers off.
  await runGit(["worktree", "add", "--no-checkout", "--no-track", "-b", branch, path, "HEAD"], { cwd: source });
  await runGit(["reset", "--hard", "--quiet"], { cwd: path });
}

/** Copies uncommitted files to a new worktree, where they are uncommitted too. `source` stays as it is. */
export function copyChanges(source: string, path: string, names: string[]): Promise<SharedFiles> {
  return withTwoIndexes(source, path, async (inSource, inWorktree) => {
    const { tree } = await takeSnapshot(names, inSource);
    await checkOut(await takeSnapshot([], inWorktree), tree);
    return Object.fromEntries((await changedEntries("HEAD", tree, inSource)).map(({ name, oid }) => [name, oid]));
  });
}

/** A folder that is ignored as a whole is one entry, which ends in a slash. */
export function ignoredNames(cwd: string): Promise<string[]> {
  return gitNames(["ls-files", "--others", "--ignored", "--exclude-standard", "--directory"], { cwd });
}

/** How many commits of `head` are neither in the main checkout nor on a branch other than `branch`. */
export async function unmergedCommits(main: string, { head, branch }: Omit<GitWorktree, "path">): Promise<number> {
  const others = [...(branch ? [`--exclude=${branch}`] : []), "--branches"];
  return Number(await gitLine(["rev-list", "--count", head, "--not", "HEAD", ...others, "--"], { cwd: main }));
}

function hasCopyIn(main: string, path: string, name: string): boolean {
  const [own, other] = [join(path, name), join(main, name)];
  if (!isFile(own) || !isFile(other) || statsOf(own)?.size !== statsOf(other)?.size) return false;
  return readFileSync(own).equals(readFileSync(other));
}

/** Whether an ignored file or folder has something that neither a tool nor the main checkout can give back. */
function holdsOwnWork(main: string, path: string, name: string): boolean {
  const own = join(path, name);
  if (!statsOf(own)?.isDirectory()) return !hasCopyIn(main, path, name);
  if (GENERATED.test(basename(name)) || existsSync(join(own, "CACHEDIR.TAG"))) return false;
  return namesIn(own).some((inner) => holdsOwnWork(main, path, join(name, inner)));
}

/**
 * The files that exist only in the worktree. Ignored ones count, as `.env` and `data/` do, but not folders of packages
 * or caches. `mergedTree` is the snapshot that was last merged.
 */
export async function unmergedFiles(main: string, path: string, mergedTree: string | null): Promise<string[]> {
  if (!existsSync(path)) return [];
  const uncommitted = await uncommittedNames(path);
  const isMerged =
    mergedTree !== null &&
    (await withScratchIndex(path, "copy", (options) => takeSnapshot(uncommitted, options))).tree === mergedTree;
  const submodules = (await gitNames(["ls-files", "--stage"], { cwd: path }))
    .flatMap((entry) => /^160000 [^\t]*\t([^]*)/.exec(entry)?.[1] ?? [])
    .filter((name) => namesIn(join(path, name)).length > 0);
  const ignored = (await ignoredNames(path)).filter((name) => holdsOwnWork(main, path, name));
  return [...new Set([...uncommitted.filter((name) => !isMerged || name.endsWith("/")), ...submodules, ...ignored])];
}
