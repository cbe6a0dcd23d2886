import type { ServerState } from "./handler.ts";

/** Closes a loaded thread, and tells every client. */
export async function unloadThread(threadId: string, { threads, subscriptions }: ServerState): Promise<void> {
  const thread = threads.find(threadId);
  await threads.unload(threadId);
  if (!thread || threads.find(threadId)) return;
  subscriptions.forget(thread.id);
  subscriptions.broadcast({
    method: "thread/status/changed",
    params: { threadId: thread.id, status: { type: "notLoaded" } },
  });
}

/** Unloads threads that have no subscriber. That frees their memory and lets another process write their rollouts. */
export class IdleReaper {
  readonly #state: ServerState;
  readonly #graceMs: number;
  readonly #timers = new Map<string, NodeJS.Timeout>();

  constructor(state: ServerState, graceMs: number) {
    this.#state = state;
    this.#graceMs = graceMs;
  }

  watch(threadId: string): void {
    clearTimeout(this.#timers.get(threadId));
    this.#timers.set(threadId, setTimeout(() => void this.#reap(threadId), this.#graceMs).unref());
  }

  stop(): void {
    for (const timer of this.#timers.values()) clearTimeout(timer);
  }

  async #reap(threadId: string): Promise<void> {
    const { threads, subscriptions } = this.#state;
    const thread = threads.find(threadId);
    this.#timers.delete(threadId);
    if (!thread || subscriptions.subscribersOf(threadId).length > 0) return;
    if (thread.activeTurn) return this.watch(threadId);
    await unloadThread(threadId, this.#state);
    subscriptions.broadcast({ method: "thread/closed", params: { threadId } });
  }
}
