// Our worktrees are at `worktrees/NAME/REPOSITORY` in the home folder.
import { join, relative } from "node:path";
import { findProject } from "@codex/config";
import { isWithin, realPath } from "@codex/host";

export function worktreesFolder(codexHome: string): string {
  return realPath(join(codexHome, "worktrees"));
}

/** Gives a function that maps a folder in one of our worktrees to its main checkout's, and leaves any other as it is. */
export function folderInMainCheckout(codexHome: string): (folder: string) => string {
  const home = worktreesFolder(codexHome);
  const known = new Map<string, string>();
  const lookUp = (folder: string): string => {
    const real = realPath(folder);
    if (!isWithin(home, real)) return folder;
    const { root, trustRoot } = findProject(real);
    return join(trustRoot, relative(root, real));
  };
  return (folder) => {
    if (!known.has(folder)) known.set(folder, lookUp(folder));
    return known.get(folder) ?? folder;
  };
}
