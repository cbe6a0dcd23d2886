import * as z from "zod";
import { lazy } from "../lazy.ts";
import { GitInfo, Thread } from "../thread.ts";
import { Empty, type MethodSpec, page, PageParams, ThreadRef } from "./spec.ts";

const OneThread = lazy(() => z.object({ thread: Thread() }));

export const threadManageMethods = {
  "thread/name/set": {
    summary: "Names a thread.",
    params: lazy(() => ThreadRef().extend({ name: z.string().max(1000) })),
    result: Empty,
  },
  "thread/metadata/update": {
    summary: "Corrects a thread's Git details. A missing field stays, and null clears one.",
    params: lazy(() => ThreadRef().extend({ gitInfo: GitInfo().partial().nullish() })),
    result: OneThread,
  },
  "thread/archive": { summary: "Closes a thread and moves it out of the list.", params: ThreadRef, result: Empty },
  "thread/unarchive": { summary: "Brings an archived thread back.", params: ThreadRef, result: OneThread },
  "thread/delete": { summary: "Closes a thread and deletes it for good.", params: ThreadRef, result: Empty },
  "thread/unsubscribe": {
    summary: "Stops a thread's notifications. An idle thread with no subscriber is closed after a minute.",
    params: ThreadRef,
    result: lazy(() => z.object({ status: z.enum(["notLoaded", "notSubscribed", "unsubscribed"]) })),
  },
  "thread/loaded/list": {
    summary: "Lists the ids of the threads in memory.",
    params: PageParams,
    result: lazy(() => page(z.string())),
  },
} satisfies Record<string, MethodSpec>;
