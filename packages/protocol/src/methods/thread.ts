import * as z from "zod";
import { type Infer, lazy } from "../lazy.ts";
import { AskForApproval, SandboxMode, SandboxPolicy } from "../policy.ts";
import { Thread } from "../thread.ts";
import { JsonObject, type MethodSpec, page, PageParams, ThreadRef } from "./spec.ts";

/** What a client may choose when it opens a thread. The config decides the rest. */
export const ThreadOptions = lazy(() =>
  z.object({
    model: z.string().nullish(),
    modelProvider: z.string().nullish(),
    serviceTier: z.string().nullish(),
    cwd: z.string().nullish(),
    approvalPolicy: AskForApproval().nullish(),
    sandbox: SandboxMode().nullish(),
    config: JsonObject().nullish().describe("Config values by dotted key, as with `-c`."),
    baseInstructions: z.string().nullish(),
    developerInstructions: z.string().nullish(),
    ephemeral: z.boolean().nullish().describe("Store nothing on disk."),
    threadSource: z.string().nullish(),
  }),
);
export type ThreadOptions = Infer<typeof ThreadOptions>;

const StoredThreadOptions = lazy(() =>
  ThreadOptions().extend({ threadId: z.string(), excludeTurns: z.boolean().nullish() }),
);

export const OpenedThread = lazy(() =>
  z.object({
    thread: Thread(),
    model: z.string(),
    modelProvider: z.string(),
    serviceTier: z.string().nullable(),
    cwd: z.string(),
    instructionSources: z.array(z.string()),
    approvalPolicy: AskForApproval(),
    approvalsReviewer: z.literal("user"),
    sandbox: SandboxPolicy(),
    reasoningEffort: z.string().nullable(),
  }),
);
export type OpenedThread = Infer<typeof OpenedThread>;

export const threadMethods = {
  "thread/start": {
    summary: "Starts a thread and subscribes to it.",
    params: ThreadOptions,
    result: OpenedThread,
  },
  "thread/resume": {
    summary: "Loads a stored thread, or joins a loaded one, and subscribes to it.",
    params: StoredThreadOptions,
    result: OpenedThread,
  },
  "thread/fork": {
    summary: "Starts a thread with a copy of another's history, up to `lastTurnId` if given.",
    params: lazy(() => StoredThreadOptions().extend({ lastTurnId: z.string().nullish() })),
    result: OpenedThread,
  },
  "thread/read": {
    summary: "Reads a thread without loading it.",
    params: lazy(() => ThreadRef().extend({ includeTurns: z.boolean().nullish() })),
    result: lazy(() => z.object({ thread: Thread() })),
  },
  "thread/list": {
    summary: "Lists stored threads, newest first.",
    params: lazy(() =>
      PageParams().extend({
        sortKey: z.enum(["created_at", "updated_at", "recency_at"]).nullish(),
        sortDirection: z.enum(["asc", "desc"]).nullish(),
        modelProviders: z.array(z.string()).nullish(),
        sourceKinds: z.array(z.string()).nullish().describe("By default, the interactive sources."),
        archived: z.boolean().nullish(),
        cwd: z.union([z.string(), z.array(z.string())]).nullish(),
        searchTerm: z.string().nullish().describe("Part of a thread's name or preview."),
      }),
    ),
    result: lazy(() => page(Thread())),
  },
} satisfies Record<string, MethodSpec>;
