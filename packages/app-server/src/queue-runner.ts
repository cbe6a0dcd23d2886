import type { CodexThread, Services, ThreadManager } from "@codex/core";
import { errorMessage, type QueuedSubmission, type Turn, UserError } from "@codex/protocol";
import type { Subscriptions } from "./subscriptions.ts";

/** Another process may have queued a message, so there is no event to wait for. */
const POLL_MS = 500;

interface QueueDependencies {
  services: Services;
  threads: ThreadManager;
  subscriptions: Subscriptions;
}

/** Starts a turn for each queued message of the loaded threads, as they fall idle. */
export class QueueRunner {
  readonly #state: QueueDependencies;
  readonly #sending = new Set<string>();
  #timer: NodeJS.Timeout | undefined;

  constructor(state: QueueDependencies) {
    this.#state = state;
  }

  start(): void {
    this.#timer = setInterval(() => this.#sendAllThatAreDue(), POLL_MS).unref();
  }

  stop(): void {
    clearInterval(this.#timer);
  }

  /** A message that cannot be sent stays in the queue. */
  async send(thread: CodexThread, submission: QueuedSubmission): Promise<Turn> {
    if (this.#sending.has(thread.id)) throw new UserError("A queued message is being sent. Wait for its turn to end.");
    this.#sending.add(thread.id);
    try {
      await thread.whenIdle("start the message");
      const turn = await thread.send(submission);
      this.change(thread.id, (waiting) => waiting.filter(({ id }) => id !== submission.id));
      return turn;
    } finally {
      this.#sending.delete(thread.id);
    }
  }

  change(threadId: string, edit: (waiting: QueuedSubmission[]) => QueuedSubmission[]): void {
    this.#state.services.store.queue.change(threadId, edit);
    this.#state.subscriptions.broadcast({ method: "thread/queue/changed", params: { threadId } });
  }

  #sendAllThatAreDue(): void {
    const { services, threads } = this.#state;
    try {
      for (const threadId of services.store.queue.threadIds()) {
        const thread = threads.find(threadId);
        if (thread && !thread.activeTurn) void this.#sendNext(thread);
      }
    } catch (error) {
      this.stop();
      const message = `Queued messages are not sent. ${errorMessage(error)}`;
      this.#state.subscriptions.broadcast({ method: "warning", params: { threadId: null, message } });
    }
  }

  async #sendNext(thread: CodexThread): Promise<void> {
    try {
      // The queue pauses after a failed or interrupted turn, since the user may now want something else.
      const { status = "completed" } = (await thread.lastTurn()) ?? {};
      const [next] = this.#state.services.store.queue.of(thread.id);
      const isFree = !thread.activeTurn && !this.#sending.has(thread.id);
      if (next && isFree && status === "completed") await this.send(thread, next);
    } catch (error) {
      thread.channel.warnOnce(`A queued message cannot be sent. ${errorMessage(error)}`);
    }
  }
}
