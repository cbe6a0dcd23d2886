import type { AppServerClient } from "@codex/app-server-client/browser";
import { Outbox, PastNotices, type Row, Rows, ThreadState } from "@codex/ui-model";
import {
  inputText,
  noticeOf,
  type Notification,
  type OpenedThread,
  type PlanStep,
  type Turn,
  type UserInput,
} from "@codex/protocol";
import { restoreDraft } from "../composer/draft.ts";
import { forgetQuestions } from "../questions/pending.ts";
import { Store } from "../state/store.ts";

const FRAME_MS = 30;

/** A thread as one frame shows it. */
export interface ThreadView {
  state: ThreadState;
  rows: readonly Row[];
  /** The running turn's checklist. */
  plan: PlanStep[];
  /** The messages that the turn has not taken up yet, by client id. */
  waiting: [string, UserInput[]][];
}

/** The sessions that follow a thread now, by its id. */
export const openSessions = new Map<string, ThreadSession>();

/** Follows one thread over one connection. Notifications are folded in at once, and shown once a frame. */
export class ThreadSession {
  readonly view: Store<ThreadView>;
  readonly stop: () => void;
  readonly #state: ThreadState;
  readonly #rows = new Rows();
  readonly #outbox: Outbox<UserInput[]>;
  #plan: PlanStep[] = [];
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
      restore: (messages) => messages.toReversed().forEach((input) => restoreDraft(this.#state.id, inputText(input))),
    });
    const notices = new PastNotices(opened);
    for (const { level, message } of notices.beforeFirstTurn) this.#rows.note(level, message);
    for (const turn of opened.thread.turns) this.#replay(turn, notices);
    this.view = new Store(this.#snapshot());
    const stopListening = client.onNotification((notification) => this.#receive(notification));
    const { id } = this.#state;
    openSessions.set(id, this);
    this.stop = () => {
      stopListening();
      if (openSessions.get(id) === this) openSessions.delete(id);
    };
  }

  async send(input: UserInput[]): Promise<void> {
    await this.#outbox.send(input).finally(() => this.#showSoon());
  }

  #replay(turn: Turn, notices: PastNotices): void {
    this.#rows.addTurn(turn, notices.mergedInto(turn));
    for (const { level, message } of notices.after(turn)) this.#rows.note(level, message);
    if (turn.status !== "inProgress") return;
    // Any of these may still get deltas.
    for (const item of turn.items) this.#state.openItems.set(item.id, structuredClone(item));
  }

  #receive(notification: Notification): void {
    if (!this.#state.isAbout(notification)) return;
    this.#state.apply(notification);
    const notice = noticeOf(notification);
    if (notice) this.#rows.note(notice.level, notice.message);
    else this.#rows.apply(notification, this.#state);
    this.#outbox.apply(notification);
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
    return { state: this.#state, rows: [...this.#rows.all], plan: this.#plan, waiting: [...this.#outbox.pending] };
  }
}
