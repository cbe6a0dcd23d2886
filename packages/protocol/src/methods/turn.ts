import * as z from "zod";
import { AttachedFile } from "../file-mentions.ts";
import { UserInput } from "../input.ts";
import { type Infer, lazy } from "../lazy.ts";
import { AskForApproval, SandboxPolicy } from "../policy.ts";
import { ReviewTarget } from "../review.ts";
import { CollaborationMode, Personality, ReasoningSummary } from "../thread-settings.ts";
import { Turn } from "../thread.ts";
import { TurnLimits } from "../usage.ts";
import { Empty, JsonObject, type MessageSpec, type MethodSpec, ThreadRef, TurnRef } from "./spec.ts";

/** Settings that a turn may change. They stay for later turns. */
export const TurnOverrides = lazy(() =>
  z.object({
    cwd: z.string().nullish(),
    approvalPolicy: AskForApproval().nullish(),
    sandboxPolicy: SandboxPolicy().nullish(),
    permissions: z.string().nullish().describe("An id from `permissionProfile/list`, in place of `sandboxPolicy`."),
    permissionPreset: z.string().nullish().describe("Ours. An id from `permissionPreset/list`, applied over the rest."),
    model: z.string().nullish().describe("A name, an alias, or `provider/model`."),
    modelProvider: z.string().nullish().describe("Ours. With it, `model` is taken as it is."),
    serviceTier: z.string().nullish(),
    effort: z.string().nullish(),
    summary: ReasoningSummary().nullish(),
    personality: Personality().nullish(),
    collaborationMode: CollaborationMode().nullish(),
  }),
);
export type TurnOverrides = Infer<typeof TurnOverrides>;

const NewMessage = lazy(() =>
  ThreadRef().extend({
    input: z.array(UserInput()),
    clientUserMessageId: z.string().nullish(),
    attachFiles: z.boolean().nullish().describe("Ours. Gives the model the text of each `@file` and `@file:10-20`."),
  }),
);

export const WaitingMessage = lazy(() =>
  z.object({ clientId: z.string().nullable(), preview: z.string().describe("The start of its text.") }),
);
export type WaitingMessage = Infer<typeof WaitingMessage>;

export const turnMethods = {
  "turn/start": {
    summary: "Sends a message. If a turn is running, the message joins it.",
    params: lazy(() =>
      NewMessage().extend({
        ...TurnOverrides().shape,
        limits: TurnLimits().nullish().describe("Ours. The turn fails when it reaches one."),
        outputSchema: JsonObject().nullish().describe("A JSON Schema for this turn's final message."),
      }),
    ),
    result: lazy(() => z.object({ turn: Turn() })),
    experimentalParams: ["collaborationMode"],
  },
  "turn/steer": {
    summary: "Adds a message to the running turn, and fails if that is not `expectedTurnId`.",
    params: lazy(() => NewMessage().extend({ expectedTurnId: z.string() })),
    result: lazy(() => z.object({ turnId: z.string() })),
  },
  "turn/message/check": {
    summary: "Tells whether a thread has a message, for a client that lost its connection before the response.",
    extension: true,
    params: lazy(() => ThreadRef().extend({ clientUserMessageId: z.string() })),
    result: lazy(() => z.object({ isReceived: z.boolean() })),
  },
  "turn/interrupt": {
    summary: "Stops a turn, its stream and the commands that it waits for.",
    params: lazy(() =>
      TurnRef().extend({
        withdrawMessages: z
          .array(z.string())
          .nullish()
          .describe("Ours. The `clientUserMessageId` of messages to drop, if the turn has not taken them up yet."),
      }),
    ),
    result: Empty,
  },
  "review/start": {
    summary: "Reviews changes in a turn of its own, which can only read.",
    params: lazy(() =>
      ThreadRef().extend({
        target: ReviewTarget(),
        limits: TurnLimits().nullish(),
        needsFindings: z
          .boolean()
          .nullish()
          .describe("Our addition. A reviewer that answers in prose is asked once more, and then the turn fails."),
        delivery: z.literal("inline").nullish(),
      }),
    ),
    result: lazy(() => z.object({ turn: Turn(), reviewThreadId: z.string() })),
  },
  "thread/settings/update": {
    summary: "Changes the settings for the turns to come.",
    experimental: true,
    params: lazy(() => ThreadRef().extend(TurnOverrides().shape)),
    result: Empty,
  },
  "thread/directory/add": {
    summary: "Lets a thread's commands write one more folder, as `--add-dir` does, and gives its real path.",
    extension: true,
    params: lazy(() => ThreadRef().extend({ path: z.string().min(1).describe("From the thread's folder.") })),
    result: lazy(() => z.object({ path: z.string() })),
  },
  "collaborationMode/list": {
    summary: "Lists the modes.",
    experimental: true,
    params: Empty,
    result: lazy(() =>
      z.object({ data: z.array(z.object({ name: z.string(), mode: CollaborationMode().shape.mode })) }),
    ),
  },
} satisfies Record<string, MethodSpec>;

export const turnNotifications = {
  "turn/waiting/updated": {
    summary: "The messages that wait to steer the running turn, whole. A client that joins gets them too.",
    extension: true,
    params: lazy(() => TurnRef().extend({ messages: z.array(WaitingMessage()) })),
  },
  "turn/files/attached": {
    summary: "The files that went with the last message. Each that did not gets a `warning`.",
    extension: true,
    params: lazy(() => TurnRef().extend({ files: z.array(AttachedFile()) })),
  },
} satisfies Record<string, MessageSpec>;
