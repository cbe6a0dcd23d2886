// Tells a Git repository from any other `.git`, without running Git.
import { existsSync, readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";

const MAX_POINTER_BYTES = 8192;

/**
 * Any one of these marks a repository. A sandboxed command can remove `HEAD` but not the others. So it cannot damage a
 * repository in order to escape the project's settings, or to inherit the trust of a repository further up.
 */
const GIT_ENTRIES = ["HEAD", "objects", "commondir"];

/** The folder that the `.git` in `root` is or names. It need not exist. */
export function gitFolderOf(root: string): string | null {
  const dotGit = join(root, ".git");
  try {
    const stats = statSync(dotGit, { throwIfNoEntry: false });
    if (stats?.isDirectory()) return dotGit;
    if (!stats?.isFile() || stats.size > MAX_POINTER_BYTES) return null;
    const target = /^gitdir: *(.+)/.exec(readFileSync(dotGit, "utf8"))?.[1]?.trim();
    return target ? resolve(root, target) : null;
  } catch {
    return null;
  }
}

/** The paths that make `root` the top of a repository. None for an empty `.git` folder, or a `.git` file that leads nowhere. */
export function repositoryMarks(root: string): string[] {
  const folder = gitFolderOf(root);
  return folder === null ? [] : GIT_ENTRIES.map((name) => join(folder, name)).filter((path) => existsSync(path));
}

export function isRepositoryRoot(folder: string): boolean {
  return repositoryMarks(folder).length > 0;
}
