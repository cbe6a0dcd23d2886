import * as z from "zod";
import { HistoryItem } from "../history.ts";
import { UserInput } from "../input.ts";
import { ThreadItem } from "../items.ts";
import { lazy } from "../lazy.ts";
import { Thread, Turn } from "../thread.ts";
import { ContextReport, TurnUsage } from "../usage.ts";
import { AcceptedTurn, Empty, type MethodSpec, PageParams, SortDirection, ThreadRef, twoWayPage } from "./spec.ts";

const ThreadPage = lazy(() => ThreadRef().extend({ ...PageParams().shape, sortDirection: SortDirection().nullish() }));

export const threadHistoryMethods = {
  "thread/turns/list": {
    summary: "Pages through a thread's turns, newest first.",
    params: lazy(() => ThreadPage().extend({ itemsView: Turn().shape.itemsView.nullish() })),
    result: lazy(() => twoWayPage(Turn())),
  },
  "thread/items/list": {
    summary: "Pages through the items of a thread or of one turn, oldest first.",
    params: lazy(() =>
      ThreadPage().extend({
        turnId: z.string().nullish(),
        cursor: z.union([z.string(), z.object({ type: z.literal("item"), itemId: z.string() })]).nullish(),
      }),
    ),
    result: lazy(() => twoWayPage(z.object({ turnId: z.string(), item: ThreadItem() }))),
  },
  "thread/revert": {
    summary: "Drops a turn and all after it from the conversation. Files stay as they are.",
    params: lazy(() => ThreadRef().extend({ beforeTurnId: z.string() })),
    result: lazy(() =>
      z.object({
        thread: Thread(),
        turnsBackwardsCursor: z.string().nullable(),
        itemsBackwardsCursor: z.string().nullable(),
      }),
    ),
  },
  "thread/compact/start": {
    summary: "Replaces the history with a summary, in a turn of its own.",
    params: lazy(() =>
      ThreadRef().extend({ focus: z.string().max(10_000).nullish().describe("Ours. What the summary must keep.") }),
    ),
    result: AcceptedTurn,
  },
  "thread/context/read": {
    summary: "Tells what fills the model's context window, by source.",
    extension: true,
    params: ThreadRef,
    result: ContextReport,
  },
  "thread/prompt/read": {
    summary: "Gives the items that the model would get with this message, and sends nothing.",
    extension: true,
    params: lazy(() => ThreadRef().extend({ input: z.array(UserInput()) })),
    result: lazy(() => z.object({ input: z.array(HistoryItem()) })),
  },
  "thread/usage/list": {
    summary: "Gives the tokens and the cost of each turn of a stored thread, oldest first.",
    extension: true,
    params: ThreadRef,
    result: lazy(() => z.object({ data: z.array(TurnUsage()) })),
  },
  "thread/inject_items": {
    summary: "Adds Responses API items to what the model sees, without a turn.",
    params: lazy(() => ThreadRef().extend({ items: z.array(HistoryItem()).min(1) })),
    result: Empty,
  },
} satisfies Record<string, MethodSpec>;
