// Git takes any folder with certain entries for a repository, and obeys its config when it is run there. Projects keep
// such folders as test data, which a checkout has to change. So they stay writable, and only what starts a program is put back.
// Undo keeps their objects, as it does any other file.
import { basename, dirname, join } from "node:path";
import { ancestors, hasOtherSpellings, isWithin, statsOf } from "@codex/host";

const PARTS = /^(objects|refs|commondir|config|config\.worktree|hooks)$/i;

/** `has` says whether the folder has an entry of that name. */
export function isBare(has: (name: string) => boolean): boolean {
  return has("HEAD") && (has("commondir") || (has("objects") && has("refs")));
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
