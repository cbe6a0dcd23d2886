import * as z from "zod";
import { type Infer, lazy } from "../lazy.ts";
import { firstFew } from "../text.ts";
import type { MethodSpec } from "./spec.ts";

export const Worktree = lazy(() =>
  z.object({
    name: z.string(),
    path: z.string(),
    branch: z.string().nullable(),
    isMissing: z.boolean().describe("Its folder has been deleted."),
    unmergedCommits: z.number().describe("Those that the main checkout and the other branches lack."),
    unmergedFiles: z.array(z.string()).describe("Uncommitted or ignored files that only the worktree has."),
  }),
);
export type Worktree = Infer<typeof Worktree>;

const Folder = lazy(() => z.object({ cwd: z.string().describe("In the main checkout or in one of its worktrees.") }));
const Named = lazy(() => Folder().extend({ name: z.string() }));

export const worktreeMethods = {
  "workspace/worktree/create": {
    summary: "Checks out HEAD in a new Git worktree, on the branch `codex/NAME`, and sets it up.",
    extension: true,
    params: lazy(() =>
      Folder().extend({
        name: z.string().nullish().describe("It must be free."),
        title: z.string().nullish().describe("Without `name`, a free name is made from these words."),
        copyDependencies: z.boolean().nullish().describe("Copies installed packages, and makes no links to them."),
        withChanges: z.boolean().nullish().describe("Copies the uncommitted changes there."),
      }),
    ),
    result: lazy(() =>
      z.object({
        cwd: z.string().describe("The folder in it that matches the one given."),
        name: z.string(),
        branch: z.string(),
        copied: z.array(z.string()).describe("Uncommitted files that it got."),
        leftBehind: z.array(z.string()).describe("Those that it did not get."),
        dependencies: z.array(z.string()).describe("Ignored folders that it got, such as `node_modules`."),
        setUp: z.string().nullable().describe("The `worktree.setup` command, if it ran and succeeded."),
        warnings: z.array(z.string()),
      }),
    ),
  },
  "workspace/worktree/list": {
    summary: "Lists a repository's worktrees that codex made, with their unmerged work.",
    extension: true,
    params: Folder,
    result: lazy(() =>
      z.object({
        data: z.array(Worktree()),
        current: z.string().nullable().describe("The name of the one that holds `cwd`."),
        mainCwd: z.string().describe("The folder in the main checkout that matches `cwd`."),
      }),
    ),
  },
  "workspace/worktree/merge": {
    summary:
      "Brings a worktree's commits and uncommitted changes into the main checkout. A conflict is an error, and changes nothing.",
    extension: true,
    queue: "files",
    params: Named,
    result: lazy(() =>
      z.object({
        into: z.string().nullable().describe("The main checkout's branch."),
        commits: z.number(),
        files: z.array(z.string()).describe("Those that changed in the main checkout."),
        uncommitted: z.array(z.string()).describe("Those that were uncommitted in the worktree, and stay so."),
      }),
    ),
  },
  "workspace/worktree/remove": {
    summary: "Deletes a worktree and its branch. It fails if there is unmerged work, or if a thread is running there.",
    extension: true,
    queue: "files",
    params: lazy(() => Named().extend({ force: z.boolean().nullish().describe("Deletes unmerged files too.") })),
    result: lazy(() => z.object({ keptBranch: z.string().nullable().describe("It holds the unmerged commits.") })),
  },
} satisfies Record<string, MethodSpec>;

/** Such as "1 unmerged commit and unmerged files (a.ts)". Null if removing the worktree would lose nothing. */
export function unmergedWorkText({ unmergedCommits: commits, unmergedFiles: files }: Worktree): string | null {
  const parts = [
    commits > 0 && `${commits} unmerged commit${commits === 1 ? "" : "s"}`,
    files.length > 0 && `unmerged files (${firstFew(files, 3)})`,
  ];
  return parts.filter(Boolean).join(" and ") || null;
}
