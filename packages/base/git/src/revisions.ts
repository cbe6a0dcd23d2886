import { runGit } from "./run.ts";

const LIMIT = 200;

export interface Revisions {
  branches: string[];
  commits: { sha: string; title: string }[];
}

/** The most recent of each, newest first. */
export async function recentRevisions(cwd: string): Promise<Revisions> {
  const refs = [
    "for-each-ref",
    "--sort=-committerdate",
    `--count=${LIMIT}`,
    "--format=%(refname:short)",
    "refs/heads",
    "refs/remotes",
  ];
  const branches = (await runGit(refs, { cwd })).split("\n").filter(Boolean);
  // It fails on a branch with no commit yet.
  const log = await runGit(["log", `--max-count=${LIMIT}`, "--format=%H %s"], { cwd, okCodes: [0, 128] });
  return { branches, commits: [...log.matchAll(/^(\w+) (.*)$/gm)].map(([, sha = "", title = ""]) => ({ sha, title })) };
}
