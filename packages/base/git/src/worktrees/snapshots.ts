// A checkout's files as a Git tree, in a scratch index and object folder. No uncommitted text reaches the repository.
import { type GitOptions, runGit } from "../run.ts";
import { type IndexEntry, withScratchIndex } from "../scratch-index.ts";

export interface Snapshot {
  tree: string;
  /** Calls with these see the tree, and an index that matches it. */
  options: GitOptions;
}

export async function gitLine(args: string[], options: GitOptions): Promise<string> {
  return (await runGit(args, options)).trim();
}

export async function gitNames([command = "", ...args]: string[], options: GitOptions): Promise<string[]> {
  return (await runGit([command, "-z", ...args], options)).split("\0").filter(Boolean);
}

/** All that differs from HEAD, staged or not, and what is untracked. A repository inside ends in a slash. */
export async function uncommittedNames(cwd: string): Promise<string[]> {
  const diff = ["diff", "--name-only", "--no-renames"];
  const lists = [
    [...diff, "HEAD", "--"],
    [...diff, "--cached"],
    ["ls-files", "--others", "--exclude-standard"],
  ];
  return [...new Set((await Promise.all(lists.map((args) => gitNames(args, { cwd })))).flat())].sort();
}

/** HEAD, with the files of `names` as they are now. `options` come from `withScratchIndex`, which copied the index. */
export async function takeSnapshot(names: string[], options: GitOptions): Promise<Snapshot> {
  const input = names.flatMap((name) => (name.endsWith("/") ? [] : `${name}\0`)).join("");
  await runGit(["read-tree", "--reset", "HEAD"], options);
  await runGit(["update-index", "--no-split-index", "--add", "--remove", "--replace", "-z", "--stdin"], {
    ...options,
    input,
  });
  await runGit(["update-index", "-q", "--ignore-submodules", "--refresh"], { ...options, okCodes: [0, 1] });
  return { tree: await gitLine(["write-tree"], options), options };
}

/** Gives options for two checkouts of one repository, with an index each and one object folder. */
export function withTwoIndexes<T>(
  first: string,
  second: string,
  work: (first: GitOptions, second: GitOptions) => Promise<T>,
): Promise<T> {
  return withScratchIndex(first, "copy", (one) =>
    withScratchIndex(second, "copy", (other) =>
      work(one, { cwd: second, env: { ...one.env, GIT_INDEX_FILE: other.env?.GIT_INDEX_FILE ?? "" } }),
    ),
  );
}

/** The entries of `to` that differ from `from`. A file that is gone has a mode and an id of zeros. */
export async function changedEntries(
  from: string,
  to: string,
  options: GitOptions,
): Promise<(IndexEntry & { isNew: boolean })[]> {
  const listing = await runGit(["diff-tree", "-r", "-z", "--no-renames", from, to], options);
  return Array.from(
    listing.matchAll(/:\d+ (\d+) \w+ (\w+) (\w)\0([^\0]*)\0/g),
    ([, mode = "", oid = "", status, name = ""]) => {
      return { name, mode, oid, isNew: status === "A" };
    },
  );
}

/** Changes the files to those of `tree`. Git refuses, and changes none, if one has changed since the snapshot. */
export async function checkOut({ tree: from, options }: Snapshot, tree: string): Promise<void> {
  await runGit(["read-tree", "-m", "-u", from, tree], options);
}
