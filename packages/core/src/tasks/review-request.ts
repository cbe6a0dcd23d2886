import { commitOf, mergeBase } from "@codex/git";
import { type ReviewTarget, UserError } from "@codex/protocol";

export interface ReviewRequest {
  target: ReviewTarget;
  /** What is being reviewed, in a few words for the user. */
  hint: string;
  prompt: string;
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
      const sha = await commitOf(target.sha, cwd);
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
