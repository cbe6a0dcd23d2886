import { copyFileSync, existsSync, mkdirSync, rmSync, statSync, utimesSync } from "node:fs";
import { join, resolve } from "node:path";
import { scratchFolder } from "@codex/config";
import { GitError, runGit } from "./run.ts";

async function ask(args: string[], cwd: string): Promise<string> {
  return (await runGit(args, { cwd })).replace(/\n$/, "");
}

async function nearestRemoteCommit(cwd: string): Promise<string> {
  const head = (await runGit(["rev-parse", "--verify", "--quiet", "HEAD"], { cwd, okCodes: [0, 1] })).trim();
  const listing = head && (await ask(["rev-list", "--boundary", "--date-order", head, "--not", "--remotes"], cwd));
  // With nothing listed, a remote has HEAD itself. Otherwise the pushed commits are marked with "-".
  const nearest = listing === "" ? head : /^-(\w+)$/m.exec(listing)?.[1];
  if (!nearest)
    throw new GitError(`No remote is known to have a commit of this branch in ${cwd}. Push or fetch first.`);
  return nearest;
}

/** Untracked files are announced to a copy of the index, so that the repository's own index and objects stay as they are. */
async function diffWithUntracked(sha: string, cwd: string): Promise<string> {
  const gitPath = async (name: string): Promise<string> =>
    resolve(cwd, await ask(["rev-parse", "--git-path", name], cwd));
  const [index, objects] = await Promise.all([gitPath("index"), gitPath("objects")]);
  const scratch = scratchFolder("diff");
  try {
    const env = {
      GIT_INDEX_FILE: join(scratch, "index"),
      GIT_OBJECT_DIRECTORY: join(scratch, "objects"),
      GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(objects),
    };
    mkdirSync(env.GIT_OBJECT_DIRECTORY);
    if (existsSync(index)) {
      // Git tells by the index's own time which entries may have changed unseen.
      const { atime, mtime } = statSync(index);
      copyFileSync(index, env.GIT_INDEX_FILE);
      utimesSync(env.GIT_INDEX_FILE, atime, mtime);
    }
    await runGit(["add", "--intent-to-add", "--ignore-errors", "."], { cwd, env, okCodes: [0, 1] });
    return await runGit(["diff", "--binary", "--src-prefix=a/", "--dst-prefix=b/", sha, "--"], { cwd, env });
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** The newest ancestor of HEAD that a remote had at the last fetch, and the diff from it to the working tree. */
export async function diffToRemote(cwd: string): Promise<{ sha: string; diff: string }> {
  const root = await ask(["rev-parse", "--show-toplevel"], cwd);
  const sha = await nearestRemoteCommit(root);
  return { sha, diff: await diffWithUntracked(sha, root) };
}
