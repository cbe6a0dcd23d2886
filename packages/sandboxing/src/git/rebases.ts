// An unfinished rebase can hold commands, which the user's `git rebase --continue` would run outside the sandbox.
import { join } from "node:path";
import type { Revert } from "../revert/restore.ts";
import type { Quarantine } from "../revert/safe-writes.ts";
import { readConfigText } from "./locate.ts";
import { rewrite } from "./sanitizer.ts";

const EXEC_LINE = /^[ \t]*(exec|x)[ \t].*$/gm;

const todoOf = (gitFolder: string): string => join(gitFolder, "rebase-merge/git-rebase-todo");

export function execLines(gitFolder: string): string[] {
  return readConfigText(todoOf(gitFolder))?.match(EXEC_LINE) ?? [];
}

/** Turns each command into a comment, but for the lines in `usersOwn`. */
export function disarmRebase(gitFolder: string, usersOwn: string[], quarantine: Quarantine): Revert[] {
  const text = readConfigText(todoOf(gitFolder)) ?? "";
  const disarmed = text.replaceAll(EXEC_LINE, (line) => (usersOwn.includes(line) ? line : `# ${line}`));
  return disarmed === text ? [] : [rewrite(todoOf(gitFolder), disarmed, quarantine)];
}
