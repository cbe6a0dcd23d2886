import type { AppServerClient } from "@codex/app-server-client/browser";
import { Outbox, type Row, Rows, ThreadState } from "@codex/ui-model";
import { heldItemId, type Notification, type OpenedThread, type PlanStep, type UserInput } from "@codex/protocol";
import { restoreMessage } from "../composer/draft.ts";
import { forgetQuestions, pendingQuestions } from "../questions/pending.ts";
import { Store } from "../state/store.ts";

const FRAME_MS = 30;

/** A thread as one frame shows it. */
export interface ThreadView {
  state: ThreadState;
  rows: readonly Row[];
  /** Oldest first. A turn's place here is its number in every pane. */
  turnIds: string[];
  /** The running turn's checklist. */
  plan: PlanStep[];
  /** The texts of the messages that the turn has not taken up yet. */
  waiting: string[];
  /** The items that cannot begin until the user answers. */
  heldItemIds: ReadonlySet<string>;
}

/** The sessions that follow a thread now, by its id. */
export const openSessions = new Map<string, ThreadSession>();

/** Follows one thread over one connection. Notifications are folded in at once, and shown once a frame. */
export class ThreadSession {
  readonly view: Store<ThreadView>;
  readonly stop: () => void;
  readonly #state: ThreadState;
  readonly #rows: Rows;
  readonly #outbox: Outbox<UserInput[]>;
  #plan: PlanStep[] = [];
  /** Only the server's word frees an item. Its question also goes with the connection, and an answer may not arrive. */
  #heldItemIds: ReadonlySet<string>;
  #isFrameDue = false;

  static async open(client: AppServerClient, threadId: string): Promise<ThreadSession> {
    // The server puts the open questions again.
    forgetQuestions(threadId);
    return new ThreadSession(client, await client.request("thread/resume", { threadId }));
  }

  private constructor(client: AppServerClient, opened: OpenedThread) {
    this.#state = new ThreadState(opened);
    this.#outbox = new Outbox({
      client,
      thread: async () => this.#state,
      inputOf: (input) => input,
      restore: (messages) => messages.toReversed().forEach((input) => restoreMessage(this.#state.id, input)),
    });
    this.#rows = new Rows(opened.thread.turns, opened.notices);
    this.#heldItemIds = new Set(opened.heldItemIds);
    this.view = new Store(this.#snapshot());
    const stopListening = client.onNotification((notification) => this.#receive(notification));
    const stopFollowing = pendingQuestions.subscribe(() => {
      this.#heldItemIds = new Set([...this.#heldItemIds, ...this.#askedItemIds()]);
      this.#showSoon();
    });
    const { id } = this.#state;
    openSessions.set(id, this);
    this.stop = () => {
      stopListening();
      stopFollowing();
      if (openSessions.get(id) === this) openSessions.delete(id);
    };
  }

  async send(input: UserInput[], clientId: string): Promise<void> {
    await this.#outbox.send(input, clientId).finally(() => this.#showSoon());
  }

  #askedItemIds(): string[] {
    const questions = pendingQuestions.get().filter(({ params }) => params.threadId === this.#state.id);
    return questions.flatMap(({ params }) => heldItemId(params) ?? []);
  }

  #receive(notification: Notification): void {
    if (!this.#state.isAbout(notification)) return;
    this.#state.apply(notification);
    this.#rows.apply(notification);
    this.#outbox.apply(notification);
    if (notification.method === "serverRequest/resolved") this.#heldItemIds = new Set(this.#askedItemIds());
    if (notification.method === "turn/plan/updated") this.#plan = notification.params.plan;
    if (notification.method === "turn/completed") this.#plan = [];
    this.#showSoon();
  }

  #showSoon(): void {
    if (this.#isFrameDue) return;
    this.#isFrameDue = true;
    setTimeout(() => {
      this.#isFrameDue = false;
      this.view.set(this.#snapshot());
    }, FRAME_MS);
  }

  #snapshot(): ThreadView {
    return {
      state: this.#state,
      rows: [...this.#rows.all],
      turnIds: [...this.#rows.turnIds],
      plan: this.#plan,
      waiting: this.#outbox.waiting(this.#state),
      heldItemIds: this.#heldItemIds,
    };
  }
}
