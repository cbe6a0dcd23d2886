import { contextReport, promptItems } from "@codex/core";
import { type ThreadItem, type Turn, UserError } from "@codex/protocol";
import { readTurnUsage } from "@codex/state";
import type { Handlers } from "../handler.ts";
import { twoWayPageOf } from "../paging.ts";
import { threadViewer } from "../thread-view.ts";
import { turnsFor } from "../tool-display.ts";
import { storedSummary } from "./thread-manage.ts";
import { noteRewind, turnIdsForRewind } from "./checkpoints.ts";

interface ItemEntry {
  turnId: string;
  item: ThreadItem;
}

const itemKey = ({ turnId, item }: ItemEntry): string => `${turnId}|${item.id}`;

function itemEntries(turns: Turn[]): ItemEntry[] {
  return turns.flatMap((turn) => turn.items.map((item) => ({ turnId: turn.id, item })));
}

/** A summary is the turn's first user message and its last answer. */
function withItems(turn: Turn, itemsView: Turn["itemsView"]): Turn {
  if (itemsView === "full") return turn;
  const ends = [
    turn.items.find(({ type }) => type === "userMessage"),
    turn.items.findLast(({ type }) => type === "agentMessage"),
  ];
  return { ...turn, itemsView, items: itemsView === "summary" ? ends.filter((item) => item !== undefined) : [] };
}

function after(entries: ItemEntry[], itemId: string): ItemEntry[] {
  const index = entries.findIndex(({ item }) => item.id === itemId);
  if (index === -1) throw new UserError(`There is no item ${itemId} to list from.`);
  return entries.slice(index + 1);
}

export const threadHistoryHandlers = {
  async "thread/turns/list"(params, { threads, connection }) {
    const { turns } = await threads.read(params.threadId, true);
    const page = twoWayPageOf(params.sortDirection === "asc" ? turns : turns.toReversed(), params, ({ id }) => id);
    return {
      ...page,
      data: turnsFor(connection, page.data).map((turn) => withItems(turn, params.itemsView ?? "summary")),
    };
  },

  async "thread/items/list"({ threadId, turnId, cursor, limit, sortDirection }, { threads, connection }) {
    const { turns } = await threads.read(threadId, true);
    const entries = itemEntries(
      turnsFor(
        connection,
        turns.filter(({ id }) => !turnId || id === turnId),
      ),
    );
    if (sortDirection === "desc") entries.reverse();
    if (cursor && typeof cursor === "object") return twoWayPageOf(after(entries, cursor.itemId), { limit }, itemKey);
    return twoWayPageOf(entries, { cursor, limit }, itemKey);
  },

  async "thread/usage/list"({ threadId }, call) {
    await storedSummary(threadId, call);
    return { data: await readTurnUsage(call.services.store.records(threadId)) };
  },

  async "thread/revert"({ threadId, beforeTurnId }, call) {
    const earlier = await turnIdsForRewind(threadId, call);
    await call.threads.revert(threadId, beforeTurnId);
    await noteRewind(threadId, earlier, call).catch(() => {});
    const { summary, turns } = await call.threads.read(threadId, true);
    const lastItem = itemEntries(turns).at(-1);
    call.announce({ method: "thread/reverted", params: { threadId } });
    return {
      thread: threadViewer(call)(summary),
      turnsBackwardsCursor: turns.at(-1)?.id ?? null,
      itemsBackwardsCursor: lastItem ? itemKey(lastItem) : null,
    };
  },

  async "thread/compact/start"({ threadId, focus }, { threads, connection }) {
    const thread = threads.get(threadId);
    await thread.compact(focus?.trim());
    return connection.takesExtensions ? { turnId: thread.latestTurnId } : {};
  },

  "thread/context/read": async ({ threadId }, { threads }) => contextReport(await threads.get(threadId).idleContext()),

  async "thread/prompt/read"({ threadId, input }, { threads }) {
    return { input: await promptItems(await threads.get(threadId).idleContext(), input) };
  },

  "thread/inject_items"({ threadId, items }, { threads }) {
    threads.get(threadId).inject(items);
  },
} satisfies Partial<Handlers>;
