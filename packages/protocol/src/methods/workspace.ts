import * as z from "zod";
import { ChangePage } from "../items.ts";
import { type Infer, lazy } from "../lazy.ts";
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

export const HeldFile = lazy(() =>
  z.object({
    path: z.string(),
    usedBy: z.string().describe("`settings`, or words for the program that would run it."),
    isRemoved: z.boolean(),
    text: z.string().nullable().describe("Null for a file that is removed, binary or over 64 KB."),
    version: z.string(),
  }),
);
export type HeldFile = Infer<typeof HeldFile>;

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
  "workspace/held/list": {
    summary: "Lists a folder's settings files and scripts that a sandboxed command may have written.",
    extension: true,
    queue: "settings",
    params: Folder,
    result: lazy(() => z.object({ data: z.array(HeldFile()) })),
  },
  "workspace/held/agree": {
    summary: "Lets held files count as they are now. It fails if one has changed since it was listed.",
    extension: true,
    queue: "settings",
    params: lazy(() => Folder().extend({ files: z.array(HeldFile().pick({ path: true, version: true })) })),
    result: lazy(() => z.object({})),
  },
  "workspace/diff": {
    summary: "Gives all that differs from HEAD, untracked files too, a page at a time. Binary files have no diff.",
    extension: true,
    params: lazy(() =>
      Folder().extend({
        cursor: z.string().nullish(),
        branch: z.string().nullish().describe("Compare with the commit where HEAD left this branch."),
      }),
    ),
    result: ChangePage,
  },
  "workspace/revisions": {
    summary: "Lists the most recent branches and commits.",
    extension: true,
    params: Folder,
    result: lazy(() =>
      z.object({ branches: z.array(z.string()), commits: z.array(z.object({ sha: z.string(), title: z.string() })) }),
    ),
  },
} satisfies Record<string, MethodSpec>;
