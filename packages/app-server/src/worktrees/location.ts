// Our worktrees are at `worktrees/NAME/REPOSITORY` in the home folder.
import { basename, dirname, join, relative } from "node:path";
import { findProject } from "@codex/config";
import { checkFolder } from "@codex/core";
import { type GitWorktree, listWorktrees } from "@codex/git";
import { isWithin, realPath } from "@codex/host";
import { firstFew, UserError } from "@codex/protocol";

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

export interface OwnWorktree extends GitWorktree {
  name: string;
}

export interface Checkouts {
  /** The top folder of the checkout that was asked about. */
  root: string;
  main: string;
}

export function checkoutsOf(cwd: string): Checkouts {
  const { root, trustRoot, isRepository } = findProject(checkFolder(cwd));
  if (!isRepository) throw new UserError(`This needs a Git repository, and ${cwd} is not in one.`);
  return { root, main: trustRoot };
}

/** Worktrees that the user made with Git are left alone. */
export async function ownWorktrees(main: string, codexHome: string): Promise<OwnWorktree[]> {
  const home = worktreesFolder(codexHome);
  return (await listWorktrees(main))
    .filter(({ path }) => path !== main && dirname(dirname(path)) === home)
    .map((worktree) => ({ ...worktree, name: basename(dirname(worktree.path)) }));
}

export function branchOf(name: string): string {
  return `codex/${name}`;
}

export async function findWorktree(main: string, name: string, codexHome: string): Promise<OwnWorktree> {
  const all = await ownWorktrees(main, codexHome);
  const found = all.find((each) => each.name === name) ?? all.find(({ branch }) => branch === name);
  if (found) return found;
  const known =
    all.length > 0
      ? `It has: ${firstFew(
          all.map((each) => each.name),
          10,
        )}.`
      : "It has none.";
  throw new UserError(`${main} has no worktree named ${name}. ${known}`);
}
