export { readGitInfo } from "./info.ts";
export { quickStatus } from "./status.ts";
export { GitError, runGit } from "./run.ts";
export { uncommittedChanges } from "./changes.ts";
export { recentRevisions } from "./revisions.ts";
export { diffToRemote } from "./remote-diff.ts";
export { type GitSource, gitSourceIn, withCheckout } from "./fetch.ts";
export { readObjects } from "./objects.ts";
export { type GitSetting, settingVariables } from "./settings.ts";
export { isGitAtLeast, OLDEST_GIT } from "./version.ts";
export { commitOf, mergeBase } from "./merge-base.ts";
export { MergeConflict, mergeWorktree } from "./worktrees/merge.ts";
export { uncommittedNames } from "./worktrees/snapshots.ts";
export {
  addWorktree,
  copyChanges,
  type GitWorktree,
  ignoredNames,
  listWorktrees,
  unmergedCommits,
  unmergedFiles,
} from "./worktrees/worktrees.ts";
