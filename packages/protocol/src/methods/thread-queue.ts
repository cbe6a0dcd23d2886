import * as z from "zod";
import { UserInput } from "../input.ts";
import { type Infer, lazy } from "../lazy.ts";
import { Turn } from "../thread.ts";
import { Empty, type MethodSpec, page, PageParams, ThreadRef } from "./spec.ts";

const Input = lazy(() => z.array(UserInput()).min(1));

export const QueuedSubmission = lazy(() =>
  z.object({ id: z.string(), input: Input(), clientUserMessageId: z.string() }),
);
export type QueuedSubmission = Infer<typeof QueuedSubmission>;

const SubmissionRef = lazy(() => ThreadRef().extend({ queuedSubmissionId: z.string() }));
const OneSubmission = lazy(() => z.object({ queuedSubmission: QueuedSubmission() }));

export const threadQueueMethods = {
  "thread/queue/add": {
    summary: "Stores a message, which starts a turn when the thread is loaded and idle.",
    experimental: true,
    params: lazy(() => ThreadRef().extend({ input: Input(), clientUserMessageId: z.string() })),
    result: OneSubmission,
  },
  "thread/queue/list": {
    summary: "Lists the messages that wait, the next one first.",
    experimental: true,
    params: lazy(() => ThreadRef().extend(PageParams().shape)),
    result: lazy(() => page(QueuedSubmission())),
  },
  "thread/queue/update": {
    summary: "Rewrites a message that waits.",
    experimental: true,
    params: lazy(() => SubmissionRef().extend({ input: Input() })),
    result: OneSubmission,
  },
  "thread/queue/delete": {
    summary: "Drops a message that waits.",
    experimental: true,
    params: SubmissionRef,
    result: lazy(() => z.object({ deleted: z.boolean() })),
  },
  "thread/queue/reorder": {
    summary: "Puts all the messages that wait in a new order.",
    experimental: true,
    params: lazy(() => ThreadRef().extend({ queuedSubmissionIds: z.array(z.string()) })),
    result: Empty,
  },
  "thread/queue/start": {
    summary: "Sends a message that waits. The queue stands still after an interrupted or failed turn.",
    experimental: true,
    params: lazy(() => ThreadRef().extend({ queuedSubmissionId: z.string().nullish() })),
    result: lazy(() => z.object({ turn: Turn() })),
  },
} satisfies Record<string, MethodSpec>;
