// Finds a folder's Git data without running Git, which would obey the settings that it finds.
import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { isRepositoryRoot } from "@codex/config";
import { ancestors, isFile, readRegularFile, realPath } from "@codex/host";
import { tryOr } from "@codex/protocol";

const MAX_POINTER_BYTES = 8192;
const MAX_CONFIG_BYTES = 1024 * 1024;

/** The `.git` folder or file that governs `root`, which may be that of a folder above. */
function findDotGit(root: string): string | undefined {
  // Git stops at the root's own file even if that leads nowhere, so it has to be protected.
  if (readPointer(join(root, ".git")) !== null) return join(root, ".git");
  const top = [root, ...ancestors(root)].find(isRepositoryRoot);
  return top && join(top, ".git");
}

/** The top of the working tree that `root` lies in. */
export function workTreeOf(root: string): string {
  return dirname(findDotGit(root) ?? join(root, ".git"));
}

/** The Git data that governs `root`, or where it would be. */
export function gitPaths(root: string): string[] {
  const dotGit = findDotGit(root);
  return dotGit ? [dotGit, ...linkedGitFolders(dotGit)] : [join(root, ".git")];
}

/** The folders that the `.git` file of a worktree or submodule stands for: its own, then the shared one. */
export function linkedGitFolders(dotGit: string): string[] {
  const target = /^gitdir: *(.+)/.exec(readPointer(dotGit) ?? "")?.[1];
  if (!target) return [];
  const gitFolder = realPath(resolve(dirname(dotGit), target));
  // The `.git` file comes with the project, so it must not be able to extend a grant to a folder of its choosing.
  if (!existsSync(join(gitFolder, "HEAD"))) return [];
  const common = readPointer(join(gitFolder, "commondir"));
  const commonFolder = common ? realPath(resolve(gitFolder, common)) : null;
  return commonFolder && existsSync(join(commonFolder, "HEAD")) ? [gitFolder, commonFolder] : [gitFolder];
}

/**
 * The Git folders that record the work in `root`. A `.git` file or link can name any repository on the machine, so a
 * folder counts only if it points back to this working tree.
 */
export function ownGitFolders(root: string): string[] {
  const dotGit = findDotGit(root);
  if (!dotGit || realPath(dotGit) !== dotGit) return [];
  if (readPointer(dotGit) === null) return [dotGit];
  const [own, common] = linkedGitFolders(dotGit);
  if (!own) return [];
  if (common) {
    const back = readPointer(join(own, "gitdir"));
    const isWorktree = dirname(own) === join(common, "worktrees") && back && realPath(resolve(own, back)) === dotGit;
    return isWorktree ? [common] : [];
  }
  const worktree = /^\s*worktree\s*=\s*(.+)$/m.exec(readConfigText(join(own, "config")) ?? "")?.[1];
  return worktree && realPath(resolve(own, worktree.trim())) === dirname(dotGit) ? [own] : [];
}

/** The text of a small file that names a path. Null if `path` is anything else. */
export function readPointer(path: string): string | null {
  return readConfigText(path, MAX_POINTER_BYTES)?.trim() ?? null;
}

/** Null if `path` is no config file of a likely size. */
export function readConfigText(path: string, maxBytes: number = MAX_CONFIG_BYTES): string | null {
  return isFile(path) ? tryOr(() => readRegularFile(path, maxBytes).toString(), null) : null;
}
