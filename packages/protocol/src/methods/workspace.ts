import * as z from "zod";
import { FileUpdateChange } from "../items.ts";
import { lazy } from "../lazy.ts";
import type { MethodSpec } from "./spec.ts";

const Folder = lazy(() => z.object({ cwd: z.string() }));

const Project = lazy(() =>
  z.object({
    cwd: z.string(),
    root: z.string().describe("The repository's top folder, or `cwd` outside a repository."),
    isRepository: z.boolean(),
    branch: z.string().nullable(),
    trust: z.enum(["trusted", "untrusted"]).nullable().describe("Null until the user has said."),
  }),
);

export const workspaceMethods = {
  "workspace/read": {
    summary: "Tells which project a folder belongs to, and whether the user trusts it.",
    extension: true,
    params: lazy(() => z.object({ cwd: z.string().nullish().describe("By default, the server's own folder.") })),
    result: Project,
  },
  "workspace/trust": {
    summary: "Saves trust for a folder's project. It fails for one that the user marked untrusted.",
    extension: true,
    params: Folder,
    result: Project,
  },
  "workspace/diff": {
    summary: "Gives all that differs from HEAD, untracked files too.",
    extension: true,
    params: Folder,
    result: lazy(() => z.object({ changes: z.array(FileUpdateChange()) })),
  },
  "workspace/revisions": {
    summary: "Lists the most recent branches and commits.",
    extension: true,
    params: Folder,
    result: lazy(() =>
      z.object({ branches: z.array(z.string()), commits: z.array(z.object({ sha: z.string(), title: z.string() })) }),
    ),
  },
  "workspace/worktree/create": {
    summary: "Checks out HEAD in a new Git worktree, and gives the folder in it that matches `cwd`.",
    extension: true,
    params: Folder,
    result: Folder,
  },
} satisfies Record<string, MethodSpec>;
