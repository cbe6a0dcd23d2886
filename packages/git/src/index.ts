export { readGitInfo } from "./info.ts";
export { GitError, type GitOptions, runGit } from "./run.ts";
export { diffToRemote } from "./remote-diff.ts";
