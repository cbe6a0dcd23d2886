import * as z from "zod";
import { DynamicToolSpec } from "../client-tools.ts";
import { type Infer, lazy } from "../lazy.ts";
import { PlacedNotice } from "../notice.ts";
import { ActivePermissionProfile, AskForApproval, SandboxMode, SandboxPolicy } from "../policy.ts";
import { CollaborationMode, Personality } from "../thread-settings.ts";
import { Thread } from "../thread.ts";
import { JsonObject, type MethodSpec, PageParams, SortDirection, ThreadRef, twoWayPage } from "./spec.ts";
import { TurnOverrides } from "./turn.ts";

/** What a client may choose when it opens a thread. The config decides the rest. */
export const ThreadOptions = lazy(() =>
  z.object({
    model: z.string().nullish(),
    modelProvider: z.string().nullish(),
    serviceTier: z.string().nullish(),
    cwd: z.string().nullish(),
    approvalPolicy: AskForApproval().nullish(),
    unattended: z
      .boolean()
      .nullish()
      .describe("Ours. Nobody can approve, so `never` holds until another client opens the thread. It is not stored."),
    sandbox: SandboxMode().nullish(),
    permissions: z.string().nullish().describe("An id from `permissionProfile/list`, in place of `sandbox`."),
    permissionPreset: z.string().nullish().describe("Ours. An id from `permissionPreset/list`, applied over the rest."),
    addDirs: z
      .array(z.string())
      .nullish()
      .describe("Ours. More folders that a workspace sandbox may write, as with `--add-dir`."),
    config: JsonObject().nullish().describe("Config values by dotted key, as with `-c`."),
    baseInstructions: z.string().nullish(),
    developerInstructions: z.string().nullish(),
    personality: Personality().nullish(),
    dynamicTools: z
      .array(DynamicToolSpec())
      .nullish()
      .describe("Tools that the client runs, through `item/tool/call`."),
    ephemeral: z.boolean().nullish().describe("Store nothing on disk."),
    threadSource: z.string().nullish(),
  }),
);
export type ThreadOptions = Infer<typeof ThreadOptions>;

export const NewThreadOptions = lazy(() =>
  ThreadOptions().extend({
    sessionStartSource: z.enum(["startup", "clear"]).nullish().describe("The `source` for `SessionStart` hooks."),
    settings: TurnOverrides()
      .omit({ cwd: true })
      .nullish()
      .describe("Ours. As for `thread/settings/update`, over the rest. If one is refused, no thread starts."),
  }),
);
export type NewThreadOptions = Infer<typeof NewThreadOptions>;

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
    activePermissionProfile: ActivePermissionProfile().nullish(),
    reasoningEffort: z.string().nullable(),
    collaborationMode: CollaborationMode().nullish(),
    notices: z
      .array(PlacedNotice())
      .optional()
      .describe("Extension. Earlier warnings, and lines about hooks, monitors and goals."),
    heldItemIds: z.array(z.string()).optional().describe("Extension. The items that wait for the user's answer."),
  }),
);
export type OpenedThread = Infer<typeof OpenedThread>;

const ListParams = lazy(() =>
  PageParams().extend({
    sortKey: z.enum(["created_at", "updated_at", "recency_at", "section_position"]).nullish(),
    sortDirection: SortDirection().nullish(),
    modelProviders: z.array(z.string()).nullish(),
    sourceKinds: z
      .array(z.string())
      .nullish()
      .describe("By default, the interactive sources, or sub-agents if those are asked for."),
    originators: z.array(z.string()).nullish(),
    includedThreadIds: z.array(z.string()).nullish(),
    excludedThreadIds: z.array(z.string()).nullish(),
    parentThreadId: z.string().nullish().describe("Lists the sub-agents of this thread."),
    ancestorThreadId: z.string().nullish().describe("Lists its sub-agents at any depth."),
    sectionId: z.string().nullish().describe("Null lists the threads that are in no section."),
    archived: z.boolean().nullish(),
    cwd: z.union([z.string(), z.array(z.string())]).nullish(),
    includeWorktrees: z
      .boolean()
      .nullish()
      .describe("Ours. `cwd` also stands for that folder in the main checkout and in each of our worktrees."),
    searchTerm: z.string().nullish().describe("Part of a thread's name or preview."),
  }),
);

const OPENING = {
  result: OpenedThread,
  experimentalParams: ["dynamicTools"],
};

export const threadMethods = {
  "thread/start": {
    summary: "Starts a thread and subscribes to it.",
    params: NewThreadOptions,
    ...OPENING,
  },
  "thread/resume": {
    summary: "Loads a stored thread, or joins a loaded one, and subscribes to it.",
    params: StoredThreadOptions,
    ...OPENING,
  },
  "thread/fork": {
    summary: "Starts a thread with a copy of another's history, through `lastTurnId` or up to `beforeTurnId` if given.",
    params: lazy(() =>
      StoredThreadOptions().extend({
        lastTurnId: z.string().nullish(),
        beforeTurnId: z.string().nullish(),
        keepSettings: z
          .boolean()
          .nullish()
          .describe(
            "Ours. The copy gets every setting that the loaded thread has now, and no other may be given. With `ephemeral`, the copy is a side conversation, whose changes to files can be undone.",
          ),
      }),
    ),
    ...OPENING,
  },
  "thread/read": {
    summary: "Reads a thread without loading it.",
    params: lazy(() => ThreadRef().extend({ includeTurns: z.boolean().nullish() })),
    result: lazy(() => OpenedThread().pick({ thread: true, notices: true })),
  },
  "thread/list": {
    summary: "Lists stored threads, newest first.",
    params: ListParams,
    result: lazy(() => twoWayPage(Thread())),
  },
  "thread/search": {
    summary: "Lists the threads whose name or one of whose messages holds each word and quoted phrase of `searchTerm`.",
    experimental: true,
    params: lazy(() => ListParams().extend({ searchTerm: z.string().trim().min(1) })),
    result: lazy(() => twoWayPage(z.object({ thread: Thread(), snippet: z.string() }))),
  },
} satisfies Record<string, MethodSpec>;
