import * as z from "zod";
import { FileUpdateChange } from "../items.ts";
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

export const Restoration = lazy(() =>
  z.object({
    turns: z.array(CheckpointSummary()),
    changes: z.array(FileUpdateChange()).describe("What is done to the files. Large and binary ones have no diff."),
    conflicts: z.array(z.string()).describe("Files that have been edited since, and those in `movedIn`."),
    movedIn: z.array(z.string()).describe("Files that came from a place that is not covered, such as an ignored one."),
    leftOut: z.array(z.object({ path: z.string(), reason: z.enum(["ignored", "large", "unreadable", "hidden"]) })),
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
    summary: "Gives what one of those turns changed, by any tool. Large and binary files have no diff.",
    extension: true,
    queue: "files",
    params: lazy(() => Scope().extend({ turnId: z.string() })),
    result: lazy(() => z.object({ changes: z.array(FileUpdateChange()) })),
  },
  "checkpoint/undo": {
    summary: "Puts back the files that the last such turn changed, or that `fromTurnId` and all after it did.",
    extension: true,
    queue: "files",
    params: lazy(() => Restoring().extend({ fromTurnId: z.string().nullish() })),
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
