import { GitError, runGit } from "./run.ts";
import { withScratchIndex } from "./scratch-index.ts";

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

function diffWithUntracked(sha: string, cwd: string): Promise<string> {
  return withScratchIndex(cwd, "copy", async (options) => {
    await runGit(["add", "--intent-to-add", "--ignore-errors", "."], { ...options, okCodes: [0, 1] });
    return runGit(["diff", "--binary", "--src-prefix=a/", "--dst-prefix=b/", sha, "--"], options);
  });
}

/** The newest ancestor of HEAD that a remote had at the last fetch, and the diff from it to the working tree. */
export async function diffToRemote(cwd: string): Promise<{ sha: string; diff: string }> {
  const root = await ask(["rev-parse", "--show-toplevel"], cwd);
  const sha = await nearestRemoteCommit(root);
  return { sha, diff: await diffWithUntracked(sha, root) };
}
