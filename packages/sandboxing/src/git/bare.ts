// Git takes any folder with certain entries for a repository, and obeys its config when it is run there. Projects keep
// such folders as test data, which a checkout has to change. So they stay writable, and only what starts a program is put back.
import { basename, dirname, join } from "node:path";
import { ancestors, hasOtherSpellings, isWithin, statsOf } from "@codex/host";
import { changedDuring, isBornDuring, type Period } from "./origin.ts";

const PARTS = /^(objects|refs|commondir|config|config\.worktree|hooks)$/i;

/** `has` says whether the folder has an entry of that name. */
export function isBare(has: (name: string) => boolean): boolean {
  return has("HEAD") && (has("commondir") || (has("objects") && has("refs")));
}

/** Whether a command has turned the folder into a repository, even if the folder is older. */
export function isCompletedDuring(periods: Period[], folder: string): boolean {
  return (
    ["HEAD", "commondir"].some((name) => changedDuring(periods, join(folder, name))) ||
    ["objects", "refs"].some((name) => isBornDuring(periods, join(folder, name)))
  );
}

/** Whether writing `path` could make such a repository in `root`, or change the settings of one. */
export function isPartOfBare(root: string, path: string): boolean {
  const name = basename(path);
  if (name === "HEAD" || (name.toUpperCase() === "HEAD" && hasOtherSpellings(path))) return true;
  return [path, ...ancestors(path)].some(
    (each) =>
      PARTS.test(basename(each)) &&
      isWithin(root, dirname(each)) &&
      statsOf(join(dirname(each), "HEAD"))?.isDirectory() === false,
  );
}
