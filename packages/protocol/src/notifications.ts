import * as z from "zod";
import { PlanStep, ThreadItem } from "./items.ts";
import { RequestId } from "./jsonrpc.ts";
import { type Infer, lazy } from "./lazy.ts";
import { accountNotifications } from "./methods/account.ts";
import { fileSearchNotifications } from "./methods/file-search.ts";
import { commandNotifications } from "./methods/command.ts";
import { mcpNotifications } from "./methods/mcp.ts";
import { memoryNotifications } from "./methods/memory.ts";
import { monitorNotifications } from "./methods/monitors.ts";
import { portNotifications } from "./methods/ports.ts";
import { agentNotifications } from "./methods/agents.ts";
import { fsNotifications } from "./methods/fs.ts";
import { hooksNotifications } from "./methods/hooks.ts";
import { turnNotifications } from "./methods/turn.ts";
import { skillsNotifications } from "./methods/skills.ts";
import { ItemRef, type MessageSpec, ThreadRef, TurnRef } from "./methods/spec.ts";
import { AttachmentKey } from "./methods/thread-filing.ts";
import { Notice } from "./notice.ts";
import { Refusal } from "./policy.ts";
import { ThreadSettingsView } from "./thread-settings.ts";
import { Thread, ThreadStatus, Turn, TurnError } from "./thread.ts";
import { ThreadTokenUsage } from "./usage.ts";

const Delta = lazy(() => ItemRef().extend({ delta: z.string() }));
const TurnChange = lazy(() => ThreadRef().extend({ turn: Turn() }));

export const Progress = lazy(() =>
  z.object({
    label: z.string(),
    done: z.number(),
    total: z.number().nullable().describe("Null where unknown. The last report has `done` equal to it."),
    unit: z.enum(["bytes", "steps", "seconds"]),
  }),
);
export type Progress = Infer<typeof Progress>;

/** Every notification that the server sends. */
export const notifications = {
  "thread/started": {
    summary: "A thread was started or forked.",
    params: lazy(() => z.object({ thread: Thread() })),
  },
  "thread/status/changed": {
    summary: "A thread became busy or idle, or waits for the user.",
    params: lazy(() => ThreadRef().extend({ status: ThreadStatus() })),
  },
  "thread/queue/changed": {
    summary: "This server changed the messages that wait for a thread.",
    experimental: true,
    params: ThreadRef,
  },
  "thread/name/updated": {
    summary: "A thread was named.",
    params: lazy(() => ThreadRef().extend({ threadName: z.string() })),
  },
  "thread/archived": { summary: "A thread was archived.", params: ThreadRef },
  "thread/unarchived": { summary: "A thread came back from the archive.", params: ThreadRef },
  "thread/deleted": { summary: "A thread was deleted.", params: ThreadRef },
  "thread/closed": { summary: "A thread that nobody was watching left memory.", params: ThreadRef },
  "thread/reverted": { summary: "A thread's last turns were dropped.", params: ThreadRef },
  "thread/section/changed": {
    summary: "A thread moved to another section or place.",
    params: lazy(() => ThreadRef().extend({ sectionId: z.string().nullable() })),
  },
  "thread/attachment/updated": {
    summary: "An attachment was added or removed.",
    params: lazy(() =>
      ThreadRef().extend({
        ...AttachmentKey().shape,
        attachmentId: z.string(),
        operation: z.enum(["created", "deleted"]),
      }),
    ),
  },
  "thread/settings/updated": {
    summary: "The settings for the next turn have changed.",
    experimental: true,
    params: lazy(() => ThreadRef().extend({ threadSettings: ThreadSettingsView() })),
  },
  "thread/tokenUsage/updated": {
    summary: "Tokens used by the last request and by the whole thread.",
    params: lazy(() => TurnRef().extend({ tokenUsage: ThreadTokenUsage() })),
  },
  "turn/started": { summary: "A turn began.", params: TurnChange },
  "turn/completed": { summary: "A turn ended: completed, interrupted or failed.", params: TurnChange },
  "turn/diff/updated": {
    summary:
      "One Git diff of all that the turn's edits have changed so far. Past 1 MB a file, or 4 MB in all, files are only named, as binary ones are.",
    params: lazy(() => TurnRef().extend({ diff: z.string() })),
  },
  "turn/plan/updated": {
    summary: "The model's plan, whole.",
    params: lazy(() => TurnRef().extend({ explanation: z.string().nullable(), plan: z.array(PlanStep()) })),
  },
  "turn/progress": {
    summary: "A download, or the wait before a retry.",
    extension: true,
    params: lazy(() => TurnRef().extend(Progress().shape)),
  },
  "approval/answered": {
    summary: "The user answered a request for approval.",
    extension: true,
    params: lazy(() =>
      ThreadRef().extend({ message: z.string().describe("What was allowed or declined, in a line.") }),
    ),
  },
  "thread/notice": {
    summary: "A line for the transcript that no item holds: a question's answer, a failed call or an unusable reply.",
    extension: true,
    params: lazy(() => ThreadRef().extend({ notice: Notice() })),
  },
  "checkpoint/restored": {
    summary: "An undo or a redo of these turns changed a project's files. It goes to every client.",
    extension: true,
    params: lazy(() => z.object({ action: z.enum(["undo", "redo"]), turnIds: z.array(z.string()) })),
  },
  "checkpoint/recorded": {
    summary: "How many files a turn changed, by any tool. It comes before `turn/completed`.",
    extension: true,
    params: lazy(() => TurnRef().extend({ fileCount: z.number() })),
  },
  "thread/action/refused": {
    summary: "A call of the thread, or of one of its sub-agents, was refused or was stopped by the sandbox.",
    extension: true,
    params: lazy(() => ThreadRef().extend(Refusal().shape)),
  },
  "item/started": {
    summary: "An item began.",
    params: lazy(() => TurnRef().extend({ item: ThreadItem(), startedAtMs: z.number() })),
  },
  "item/completed": {
    summary: "An item's final state, which replaces what its deltas built.",
    params: lazy(() => TurnRef().extend({ item: ThreadItem(), completedAtMs: z.number() })),
  },
  "item/agentMessage/delta": { summary: "More text of a message.", params: Delta },
  "item/plan/delta": { summary: "More text of a proposed plan.", params: Delta },
  "item/reasoning/summaryPartAdded": {
    summary: "A reasoning summary began a new part.",
    params: lazy(() => ItemRef().extend({ summaryIndex: z.number() })),
  },
  "item/reasoning/summaryTextDelta": {
    summary: "More of a reasoning summary.",
    params: lazy(() => Delta().extend({ summaryIndex: z.number() })),
  },
  "item/reasoning/textDelta": {
    summary: "More raw reasoning.",
    params: lazy(() => Delta().extend({ contentIndex: z.number() })),
  },
  "item/commandExecution/outputDelta": { summary: "More output of a command.", params: Delta },
  "item/commandExecution/terminalInteraction": {
    summary: "The model typed into a running command.",
    params: lazy(() => ItemRef().extend({ processId: z.string(), stdin: z.string() })),
  },
  "serverRequest/resolved": {
    summary: "A request from the server was answered or withdrawn.",
    params: lazy(() => ThreadRef().extend({ requestId: RequestId() })),
  },
  error: {
    summary: "A model request failed. Unless `willRetry` is set, the turn fails with it.",
    params: lazy(() => TurnRef().extend({ error: TurnError(), willRetry: z.boolean() })),
  },
  warning: {
    summary: "Something that the user should know.",
    params: lazy(() => z.object({ threadId: z.string().nullable(), message: z.string() })),
  },
  configWarning: {
    summary: "A part of the config has no effect.",
    params: lazy(() =>
      z.object({
        summary: z.string(),
        details: z.string().nullable(),
        level: z.literal("info").optional().describe("Ours. Set for news of the set-up that is no fault."),
      }),
    ),
  },
  ...accountNotifications,
  ...fileSearchNotifications,
  ...mcpNotifications,
  ...commandNotifications,
  ...memoryNotifications,
  ...monitorNotifications,
  ...portNotifications,
  ...turnNotifications,
  ...agentNotifications,
  ...fsNotifications,
  ...skillsNotifications,
  ...hooksNotifications,
} satisfies Record<string, MessageSpec>;

export type NotificationMethod = keyof typeof notifications;
export type NotificationParams<M extends NotificationMethod> = Infer<(typeof notifications)[M]["params"]>;
export type Notification = {
  [M in NotificationMethod]: { method: M; params: NotificationParams<M> };
}[NotificationMethod];
