import { GitError, runGit } from "@codex/git";
import { type ReviewTarget, UserError } from "@codex/protocol";

export interface ReviewRequest {
  target: ReviewTarget;
  /** What is being reviewed, in a few words for the user. */
  hint: string;
  prompt: string;
}

async function commitOf(revision: string, cwd: string): Promise<string | null> {
  // Git would take it for a flag, and `rev-parse` knows `--end-of-options` only from 2.30 on.
  if (revision.startsWith("-")) return null;
  const args = ["rev-parse", "--verify", "--quiet", `${revision}^{commit}`];
  return (await runGit(args, { cwd })).trim() || null;
}

function orNull(lookup: Promise<string | null>): Promise<string | null> {
  return lookup.catch((error: unknown) => {
    if (error instanceof GitError) return null;
    throw error;
  });
}

/** A local branch often lags behind its upstream, and the commits between them are not the user's. So both count. */
async function mergeBase(branch: string, cwd: string): Promise<string> {
  const local = (await orNull(commitOf(branch, cwd))) ?? (await orNull(commitOf(`origin/${branch}`, cwd)));
  if (!local) throw new UserError(`There is no branch "${branch}" in ${cwd}. \`git branch --all\` lists them.`);
  const upstream = await orNull(commitOf(`${branch}@{upstream}`, cwd));
  const base = await orNull(runGit(["merge-base", "HEAD", local, ...(upstream ? [upstream] : [])], { cwd }));
  if (!base) throw new UserError(`HEAD and "${branch}" have no commit in common.`);
  return base.trim();
}

/** Throws a `UserError` for a branch or commit that does not exist. */
export async function reviewRequest(target: ReviewTarget, cwd: string): Promise<ReviewRequest> {
  switch (target.type) {
    case "uncommittedChanges": {
      const prompt =
        "Review the uncommitted changes: staged, unstaged and untracked. Start with `git status --short` and `git diff HEAD`.";
      return { target, hint: "current changes", prompt };
    }
    case "baseBranch": {
      const base = await mergeBase(target.branch, cwd);
      const prompt = `Review what would be merged into the branch ${target.branch}. The merge base is ${base}, so start with \`git diff ${base}\`.`;
      return { target, hint: `changes against '${target.branch}'`, prompt };
    }
    case "commit": {
      const sha = await orNull(commitOf(target.sha, cwd));
      if (!sha) throw new UserError(`There is no commit "${target.sha}" in ${cwd}. \`git log\` lists them.`);
      const title = target.title ? `: ${target.title}` : "";
      return {
        target,
        hint: `commit ${sha.slice(0, 7)}${title}`,
        prompt: `Review the commit ${sha}${title}. Start with \`git show ${sha}\`.`,
      };
    }
    case "custom":
      return { target, hint: target.instructions, prompt: target.instructions };
  }
}
