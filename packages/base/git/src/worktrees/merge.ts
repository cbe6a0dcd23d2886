// Merges a worktree into its main checkout. All is worked out aside first, so a conflict changes nothing there.
import { existsSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "@codex/config";
import { ancestors, statsOf } from "@codex/host";
import { firstFew, UserError } from "@codex/protocol";
import { GitError, type GitOptions, runGit } from "../run.ts";
import { addToIndex, type IndexEntry } from "../scratch-index.ts";
import {
  changedEntries,
  checkOut,
  gitLine,
  gitNames,
  takeSnapshot,
  uncommittedNames,
  withTwoIndexes,
} from "./snapshots.ts";
import type { SharedFiles } from "./worktrees.ts";

export interface MergeRequest {
  main: string;
  path: string;
  /** For the merge commit, if one is needed. */
  message: string;
  shared: SharedFiles;
  /** Called before the main checkout's first file is written. */
  beforeWriting: () => void;
}

export interface Merged {
  commits: number;
  /** The main checkout's files that changed. */
  files: string[];
  /** The worktree's uncommitted files, which the main checkout now has too. */
  shared: SharedFiles;
  mergedTree: string;
}

export class MergeConflict extends UserError {
  readonly files: string[];

  constructor(files: string[]) {
    super(`The merge conflicts in ${firstFew(files, 10)}.`);
    this.files = files;
  }
}

const UNFINISHED = ["MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD", "rebase-merge", "rebase-apply"];
const FALLBACK_IDENTITY = {
  GIT_AUTHOR_NAME: "codex",
  GIT_AUTHOR_EMAIL: "codex@localhost",
  GIT_COMMITTER_NAME: "codex",
  GIT_COMMITTER_EMAIL: "codex@localhost",
};

const gitFolderOf = (cwd: string): Promise<string> => gitLine(["rev-parse", "--absolute-git-dir"], { cwd });

async function refuseUnfinishedWork(cwd: string): Promise<void> {
  const gitFolder = await gitFolderOf(cwd);
  const hasConflicts = (await gitNames(["ls-files", "--unmerged"], { cwd })).length > 0;
  if (hasConflicts || UNFINISHED.some((name) => existsSync(join(gitFolder, name))))
    throw new UserError(`A merge or a rebase is unfinished in ${cwd}. Finish or abort it, and merge again.`);
}

/** Runs `work` with an empty index and an empty folder as the work tree. */
async function aside<T>({ cwd, env }: GitOptions, work: (options: GitOptions) => Promise<T>): Promise<T> {
  const scratch = scratchFolder("merge");
  try {
    const files = join(scratch, "files");
    mkdirSync(files);
    const place = { GIT_DIR: await gitFolderOf(cwd), GIT_WORK_TREE: files, GIT_INDEX_FILE: join(scratch, "index") };
    return await work({ cwd: files, env: { ...env, ...place } });
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** As `git merge-tree --write-tree`, which needs Git 2.38. */
function mergeTrees(bases: string[], ours: string, theirs: string, where: GitOptions): Promise<string> {
  return aside(where, async (options) => {
    await runGit(["read-tree", ours], options);
    try {
      await runGit(["merge-recursive", ...bases, "--", ours, theirs], options);
    } catch (error) {
      const entries = await gitNames(["ls-files", "--unmerged"], options);
      const names = new Set(entries.map((entry) => entry.slice(entry.indexOf("\t") + 1)));
      throw names.size > 0 ? new MergeConflict([...names]) : error;
    }
    return gitLine(["write-tree"], options);
  });
}

function treeWith(tree: string, entries: IndexEntry[], where: GitOptions): Promise<string> {
  return aside(where, async (options) => {
    await runGit(["read-tree", tree], options);
    await addToIndex(entries, options);
    return gitLine(["write-tree"], options);
  });
}

/** The commit that has both histories: one of the two, or a new one that no branch names yet. */
async function mergeCommits(
  bases: string[],
  ours: string,
  theirs: string,
  { main: cwd, message }: MergeRequest,
): Promise<string> {
  if (bases.includes(theirs)) return ours;
  if (bases.includes(ours)) return theirs;
  const tree = await mergeTrees(bases, ours, theirs, { cwd });
  const hasIdentity = (await gitLine(["var", "GIT_COMMITTER_IDENT"], { cwd, okCodes: [0, 128] })) !== "";
  // Unlike `git merge`, `commit-tree` does not read this setting.
  const signs = (await gitLine(["config", "--bool", "commit.gpgSign"], { cwd, okCodes: [0, 1] })) === "true";
  const args = ["commit-tree", signs ? "-S" : "--no-gpg-sign", "-p", ours, "-p", theirs, "-m", message, tree];
  try {
    return await gitLine(args, { cwd, env: hasIdentity ? {} : FALLBACK_IDENTITY });
  } catch (error) {
    if (!signs || !(error instanceof GitError)) throw error;
    throw new UserError(
      `Nothing was merged, since the merge commit could not be signed. Run "git merge ${theirs.slice(0, 12)}" in ${cwd}, and merge again for the uncommitted changes. ${error.message}`,
    );
  }
}

/** Git would replace an ignored file without a word. */
function refuseToReplace(main: string, changes: (IndexEntry & { isNew: boolean })[]): void {
  const removed = changes.filter(({ mode }) => Number(mode) === 0).map(({ name }) => join(main, name));
  const isInTheWay = (path: string): boolean =>
    statsOf(path)
      ? !removed.some((each) => each.startsWith(`${path}/`))
      : ancestors(path).some(
          (above) => above.length > main.length && statsOf(above)?.isDirectory() === false && !removed.includes(above),
        );
  const names = changes.filter(({ name, isNew }) => isNew && isInTheWay(join(main, name))).map(({ name }) => name);
  if (names.length > 0) throw new MergeConflict(names);
}

async function checkIndexCanFollow(main: string, from: string, to: string): Promise<void> {
  try {
    await runGit(["read-tree", "--dry-run", "-m", "-i", from, to], { cwd: main });
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    throw new UserError(
      `Nothing was merged. Commit or unstage what is staged in ${main}, and merge again. ${error.message}`,
    );
  }
}

/** Commits arrive as commits, and uncommitted changes as uncommitted changes. The worktree is not changed. */
export async function mergeWorktree(request: MergeRequest): Promise<Merged> {
  const { main, path, shared } = request;
  for (const cwd of [main, path]) await refuseUnfinishedWork(cwd);
  const ours = await gitLine(["rev-parse", "HEAD"], { cwd: main });
  const theirs = await gitLine(["rev-parse", "HEAD"], { cwd: path });
  const bases = (await gitLine(["merge-base", "--all", ours, theirs], { cwd: main, okCodes: [0, 1] })).split("\n");
  const [base = ""] = bases;
  if (base === "") throw new UserError("The worktree and the main checkout have no commit in common.");
  const head = await mergeCommits(bases, ours, theirs, request);
  const commits = Number(await gitLine(["rev-list", "--count", `${ours}..${theirs}`], { cwd: main }));

  return withTwoIndexes(main, path, async (inMain, inWorktree) => {
    const work = await takeSnapshot(await uncommittedNames(path), inWorktree);
    const touched = new Set((await changedEntries(base, work.tree, inMain)).map(({ name }) => name));
    const present = await takeSnapshot(
      (await uncommittedNames(main)).filter((name) => touched.has(name)),
      inMain,
    );
    // Where the main checkout still has the version that the worktree went on from, that version is the base.
    const copies = (await changedEntries(base, present.tree, inMain)).filter(
      ({ name, oid }) => touched.has(name) && shared[name] === oid,
    );
    const start = copies.length > 0 ? [await treeWith(base, copies, inMain)] : bases;
    const tree = await mergeTrees(start, present.tree, work.tree, inMain);
    const changes = await changedEntries(present.tree, tree, inMain);
    refuseToReplace(main, changes);
    await checkIndexCanFollow(main, ours, head);

    request.beforeWriting();
    await checkOut(present, tree);
    await runGit(["read-tree", "-m", "-i", ours, head], { cwd: main });
    await runGit(["update-ref", "-m", request.message, "HEAD", head, ours], { cwd: main });
    await runGit(["update-index", "-q", "--ignore-submodules", "--refresh"], { cwd: main, okCodes: [0, 1] });
    const uncommitted = await changedEntries(theirs, work.tree, inMain);
    return {
      commits,
      files: changes.map(({ name }) => name),
      shared: Object.fromEntries(uncommitted.map(({ name, oid }) => [name, oid])),
      mergedTree: work.tree,
    };
  });
}
