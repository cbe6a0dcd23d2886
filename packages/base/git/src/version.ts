import { UserError } from "@codex/protocol";

/** The oldest Git with which our calls are tested. */
export const OLDEST_GIT = "2.25";

/** No `GitError`, so that a caller which expects a command to fail does not take this for its answer. */
export class GitTooOld extends UserError {}

/** `version` is what `git version` prints. Text with no number in it counts as too old. */
export function isGitAtLeast(version: string, wanted: string): boolean {
  const found = /\d+\.\d+/.exec(version)?.[0] ?? "0.0";
  const [major = 0, minor = 0] = found.split(".").map(Number);
  const [wantedMajor = 0, wantedMinor = 0] = wanted.split(".").map(Number);
  return major === wantedMajor ? minor >= wantedMinor : major > wantedMajor;
}
