import * as z from "zod";
import { lazy } from "../lazy.ts";
import type { MethodSpec } from "./spec.ts";

const Folder = lazy(() => z.object({ cwd: z.string() }));

const Project = lazy(() =>
  z.object({
    root: z.string().describe("The repository's top folder, or `cwd` outside a repository."),
    isRepository: z.boolean(),
    trust: z.enum(["trusted", "untrusted"]).nullable().describe("Null until the user has said."),
  }),
);

export const workspaceMethods = {
  "workspace/read": {
    summary: "Tells which project a folder belongs to, and whether the user trusts it.",
    extension: true,
    params: Folder,
    result: Project,
  },
  "workspace/trust": {
    summary: "Saves trust for a folder's project. It fails for one that the user marked untrusted.",
    extension: true,
    params: Folder,
    result: Project,
  },
  "workspace/worktree/create": {
    summary: "Checks out HEAD in a new Git worktree, and gives the folder in it that matches `cwd`.",
    extension: true,
    params: Folder,
    result: Folder,
  },
} satisfies Record<string, MethodSpec>;
