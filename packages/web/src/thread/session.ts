import { type AppServerClient, goalText, hookRunProblem, ThreadState } from "@codex/app-server-client/browser";
import type { Notification, OpenedThread, PlanStep, Turn } from "@codex/protocol";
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
    for (const turn of opened.thread.turns) this.#replay(turn);
    this.view = new Store(this.#snapshot());
    this.stop = client.onNotification((notification) => this.#receive(notification));
  }

  #replay(turn: Turn): void {
    this.#rows.addTurn(turn);
    if (turn.status !== "inProgress") return;
    // Any of these may still get deltas.
    for (const item of turn.items) this.#state.openItems.set(item.id, structuredClone(item));
  }

  #receive(notification: Notification): void {
    if (!this.#state.isAbout(notification)) return;
    this.#state.apply(notification);
    this.#fold(notification);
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
      case "warning":
        return rows.note("warning", params.message);
      case "goal/updated":
        return rows.note(params.goal.status === "failed" ? "warning" : "info", goalText(params.goal));
      case "monitor/event":
        return rows.note("info", [`Monitor: ${params.description}`, ...params.lines, params.ending ?? ""].join("\n"));
      case "hook/completed": {
        const problem = hookRunProblem(params.run);
        return problem === null ? undefined : rows.note("warning", problem);
      }
      default:
    }
  }

  #snapshot(): ThreadView {
    return { state: this.#state, rows: [...this.#rows.all], plan: this.#plan };
  }
}
