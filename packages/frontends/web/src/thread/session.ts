import type { AppServerClient } from "@codex/app-server-client/browser";
import { PastNotices, ThreadState } from "@codex/ui-model";
import { noticeOf, type Notification, type OpenedThread, type PlanStep, type Turn } from "@codex/protocol";
import { forgetQuestions } from "../questions/pending.ts";
import { Store } from "../state/store.ts";
import { type Row, Rows } from "./rows.ts";

const FRAME_MS = 30;

/** A thread as one frame shows it. */
export interface ThreadView {
  state: ThreadState;
  rows: readonly Row[];
  /** The running turn's checklist. */
  plan: PlanStep[];
}

/** Follows one thread over one connection. Notifications are folded in at once, and shown once a frame. */
export class ThreadSession {
  readonly view: Store<ThreadView>;
  readonly stop: () => void;
  readonly #state: ThreadState;
  readonly #rows = new Rows();
  #plan: PlanStep[] = [];
  #isFrameDue = false;

  static async open(client: AppServerClient, threadId: string): Promise<ThreadSession> {
    // Only a client that is not subscribed gets a view, the questions and what follows with no gap or overlap.
    await client.request("thread/unsubscribe", { threadId });
    forgetQuestions(threadId);
    return new ThreadSession(client, await client.request("thread/resume", { threadId }));
  }

  private constructor(client: AppServerClient, opened: OpenedThread) {
    this.#state = new ThreadState(opened);
    const notices = new PastNotices(opened);
    for (const { level, message } of notices.beforeFirstTurn) this.#rows.note(level, message);
    for (const turn of opened.thread.turns) this.#replay(turn, notices);
    this.view = new Store(this.#snapshot());
    this.stop = client.onNotification((notification) => this.#receive(notification));
  }

  #replay(turn: Turn, notices: PastNotices): void {
    this.#rows.addTurn(turn, notices.mergedInto(turn));
    if (turn.status !== "inProgress") return;
    // Any of these may still get deltas.
    for (const item of turn.items) this.#state.openItems.set(item.id, structuredClone(item));
  }

  #receive(notification: Notification): void {
    if (!this.#state.isAbout(notification)) return;
    this.#state.apply(notification);
    const notice = noticeOf(notification);
    if (notice) this.#rows.note(notice.level, notice.message);
    else this.#fold(notification);
    if (this.#isFrameDue) return;
    this.#isFrameDue = true;
    setTimeout(() => {
      this.#isFrameDue = false;
      this.view.set(this.#snapshot());
    }, FRAME_MS);
  }

  #fold({ method, params }: Notification): void {
    const rows = this.#rows;
    switch (method) {
      case "item/started":
      case "item/completed":
        return rows.put(params.turnId, params.item);
      case "item/agentMessage/delta":
      case "item/plan/delta":
      case "item/reasoning/summaryTextDelta":
      case "item/commandExecution/outputDelta": {
        const item = this.#state.openItems.get(params.itemId);
        return item && rows.put(params.turnId, { ...item });
      }
      case "turn/plan/updated":
        this.#plan = params.plan;
        return;
      case "turn/completed":
        this.#plan = [];
        return rows.endTurn(params.turn);
      default:
    }
  }

  #snapshot(): ThreadView {
    return { state: this.#state, rows: [...this.#rows.all], plan: this.#plan };
  }
}
