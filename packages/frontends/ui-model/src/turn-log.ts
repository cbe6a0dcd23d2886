import { type Notification, noticeOf, type OpenedThread, type PlacedNotice, type Turn } from "@codex/protocol";
import type { ThreadState } from "./thread-state.ts";

/**
 * A thread's turns and notices as they came in. A front end draws the thread again from them, also one that is not
 * stored, and with no gap between a snapshot and the notifications that follow it.
 */
export class TurnLog {
  /** The running turn's last plan, which no item holds. */
  plan: Notification | null = null;
  readonly #turns: Turn[];
  readonly #notices: PlacedNotice[];

  constructor({ thread, notices = [] }: OpenedThread) {
    this.#turns = thread.turns.map((turn) => ({ ...turn, items: [...turn.items] }));
    this.#notices = [...notices];
  }

  get turnCount(): number {
    return this.#turns.length;
  }

  apply(notification: Notification): void {
    const { method, params } = notification;
    const last = this.#turns.at(-1);
    const notice = noticeOf(notification);
    const place = { turnId: last?.id ?? null, itemsBefore: last?.items.length ?? 0 };
    if (notice)
      this.#notices.push({ ...notice, ...place, ...(last && last.status !== "inProgress" && { isAfterTurn: true }) });
    if (method === "turn/started" && params.turn.id !== last?.id) this.#turns.push({ ...params.turn, items: [] });
    if (method === "turn/plan/updated") this.plan = notification;
    if (method === "item/completed") {
      const items = this.#turns.findLast(({ id }) => id === params.turnId)?.items ?? [];
      const earlier = items.findLastIndex(({ id }) => id === params.item.id);
      items[earlier === -1 ? items.length : earlier] = params.item;
    }
    if (method === "turn/completed" && last?.id === params.turn.id) {
      Object.assign(last, { ...params.turn, items: last.items });
      this.plan = null;
    }
  }

  /** The thread as opening it now would give it, with the message that is being written last. */
  snapshot({ opened, openItems }: ThreadState): OpenedThread {
    const writing = [...openItems.values()].filter(({ type }) => type === "agentMessage" || type === "plan").slice(-1);
    const turns = this.#turns.map((turn) => {
      if (turn.status !== "inProgress") return turn;
      return { ...turn, items: [...turn.items.filter(({ id }) => id !== writing[0]?.id), ...writing] };
    });
    return { ...opened, notices: this.#notices, thread: { ...opened.thread, turns } };
  }
}
