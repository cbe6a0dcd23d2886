import { adviceOn, UserError } from "@codex/protocol";
import { GitError, runGit } from "./run.ts";

function orNull(lookup: Promise<string>): Promise<string | null> {
  return lookup.then(
    (output) => output.trim() || null,
    (error: unknown) => {
      if (error instanceof GitError) return null;
      throw error;
    },
  );
}

/** Null if the revision names no commit. */
export async function commitOf(revision: string, cwd: string): Promise<string | null> {
  // Git would take it for a flag, and `rev-parse` knows `--end-of-options` only from 2.30 on.
  if (revision.startsWith("-")) return null;
  return orNull(runGit(["rev-parse", "--verify", "--quiet", `${revision}^{commit}`], { cwd }));
}

/**
 * The commit where HEAD left `branch`. A local branch often lags behind its upstream, and the commits between them are not
 * the user's. So both count.
 */
export async function mergeBase(branch: string, cwd: string): Promise<string> {
  const local = (await commitOf(branch, cwd)) ?? (await commitOf(`origin/${branch}`, cwd));
  if (!local) throw new UserError(`There is no branch "${branch}" in ${cwd}.${adviceOn("branches")}`);
  const upstream = await commitOf(`${branch}@{upstream}`, cwd);
  const base = await orNull(runGit(["merge-base", "HEAD", local, ...(upstream ? [upstream] : [])], { cwd }));
  if (!base) throw new UserError(`HEAD and "${branch}" have no commit in common.`);
  return base;
}
