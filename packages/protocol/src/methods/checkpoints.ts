import * as z from "zod";
import { ChangePage, FileUpdateChange } from "../items.ts";
import { type Infer, lazy } from "../lazy.ts";
import type { MethodSpec } from "./spec.ts";

export const CheckpointSummary = lazy(() =>
  z.object({
    threadId: z.string(),
    turnId: z.string(),
    prompt: z.string().describe("The start of the turn's first message."),
    createdAtMs: z.number(),
    fileCount: z.number(),
    isUndone: z.boolean(),
    caveats: z.array(z.string()),
  }),
);
export type CheckpointSummary = Infer<typeof CheckpointSummary>;

export const LeftOutReason = lazy(() =>
  z.enum(["rebuildable", "repository", "large", "unreadable", "hidden", "ignored"]),
);
export type LeftOutReason = Infer<typeof LeftOutReason>;

export const Restoration = lazy(() =>
  z.object({
    turns: z.array(CheckpointSummary()),
    changes: z
      .array(FileUpdateChange())
      .describe("What is done to the first 10,000 files. Only the first small texts have a diff."),
    fileCount: z.number().describe("All files, also those past `changes`."),
    refs: z
      .array(z.object({ name: z.string(), from: z.string().nullable(), to: z.string().nullable() }))
      .describe("The branches, tags and stash entries that move, and HEAD. Null where there is none."),
    conflicts: z
      .array(z.string())
      .describe("Files that have been edited since, and those in `movedIn` and `uncertain`."),
    movedIn: z.array(z.string()).describe("Files that came from a place that is not covered, such as another folder."),
    uncertain: z
      .array(z.string())
      .describe("Files that someone else may have changed. `.git` stands for the refs and the index."),
    leftOut: z.array(z.object({ path: z.string(), reason: LeftOutReason() })),
    warnings: z.array(z.string()).describe("What else stays as it is, and why."),
    applied: z.boolean(),
    failures: z.array(z.object({ path: z.string(), reason: z.string() })),
  }),
);
export type Restoration = Infer<typeof Restoration>;

const Scope = lazy(() =>
  z.object({
    cwd: z.string().nullish().describe("A folder in the project. By default the thread's."),
    threadId: z.string().nullish().describe("Only this thread's turns. By default, those of any thread."),
  }),
);

const Restoring = lazy(() =>
  Scope().extend({
    dryRun: z.boolean().nullish(),
    expectedTurnIds: z
      .array(z.string())
      .nullish()
      .describe("The turns of the preview. It fails if others are now due."),
    onConflict: z.enum(["stop", "overwrite", "skip"]).nullish().describe("By default `stop`, which changes nothing."),
  }),
);

export const checkpointMethods = {
  "checkpoint/list": {
    summary: "Lists the turns that changed files in a project, newest first.",
    extension: true,
    queue: "files",
    params: Scope,
    result: lazy(() => z.object({ data: z.array(CheckpointSummary()) })),
  },
  "checkpoint/diff": {
    summary: "Gives what one of those turns changed, by any tool, a page at a time. Binary files have no diff.",
    extension: true,
    queue: "files",
    params: lazy(() => Scope().extend({ turnId: z.string(), cursor: z.string().nullish() })),
    result: ChangePage,
  },
  "checkpoint/undo": {
    summary: "Puts back the files that the last such turn changed, or `turnId`, or `fromTurnId` and all after it.",
    extension: true,
    queue: "files",
    params: lazy(() =>
      Restoring().extend({
        fromTurnId: z.string().nullish(),
        turnId: z.string().nullish().describe("Only this turn, whatever came after it."),
      }),
    ),
    result: Restoration,
  },
  "checkpoint/redo": {
    summary: "Reverses the project's last undo.",
    extension: true,
    queue: "files",
    params: Restoring,
    result: Restoration,
  },
} satisfies Record<string, MethodSpec>;
