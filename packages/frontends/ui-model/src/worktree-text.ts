import { firstFew, type Notice, type Result, unmergedWorkText, type Worktree } from "@codex/protocol";
import { count } from "./usage-text.ts";

const NAMED_FILES = 3;

/** What the user should know of a new worktree. */
export function newWorktreeNotices(created: Result<"workspace/worktree/create">): Notice[] {
  const { name, branch, copied, leftBehind, dependencies, setUp, warnings } = created;
  const facts = [
    `The worktree ${name} is on the branch ${branch}.`,
    copied.length > 0 && `It has a copy of your uncommitted changes to ${count(copied.length, "file")}.`,
    dependencies.length > 0 && `It uses the packages that you installed in ${firstFew(dependencies, NAMED_FILES)}.`,
    setUp && `It was set up with: ${setUp}`,
  ];
  const left =
    leftBehind.length > 0 ? [`It lacks your uncommitted changes to ${firstFew(leftBehind, NAMED_FILES)}.`] : [];
  return [
    { level: "info", message: facts.filter(Boolean).join(" ") },
    ...[...left, ...warnings].map((message) => ({ level: "warning" as const, message })),
  ];
}

export function worktreeStateText(worktree: Worktree): string {
  return [worktree.isMissing && "its folder is gone", unmergedWorkText(worktree) ?? "nothing unmerged"]
    .filter(Boolean)
    .join(", ");
}

export function mergedText(
  name: string,
  { into, commits, files, uncommitted }: Result<"workspace/worktree/merge">,
): string {
  if (commits + files.length === 0) return `The main checkout already has all of ${name}.`;
  const left =
    uncommitted.length > 0
      ? ` Its uncommitted changes to ${count(uncommitted.length, "file")} are uncommitted there too.`
      : "";
  return `Merged ${name} into ${into ?? "the main checkout"}: ${count(commits, "commit")}, ${count(files.length, "file")} changed.${left}`;
}

/** Null if the worktree can go unasked. */
export function removalQuestion(worktree: Worktree): string | null {
  const unmerged = unmergedWorkText(worktree);
  const loss =
    worktree.unmergedFiles.length > 0 ? "Delete those files for good?" : "Remove it, and keep them on a branch?";
  return unmerged && `The worktree ${worktree.name} has ${unmerged}. ${loss}`;
}

export function removedText(name: string, { keptBranch }: Result<"workspace/worktree/remove">): string {
  return `Removed the worktree ${name}.${keptBranch ? ` Its unmerged commits stay on the branch ${keptBranch}.` : ""}`;
}
