import type { CodexThread, ThreadManager } from "@codex/core";
import type { Extension, Participant, ThreadPort } from "@codex/extension";
import { type Goal, type Notification, textInput, type Turn, type TurnLimits, UserError } from "@codex/protocol";
import { GoalRunner } from "./goal-runner.ts";
import { asThreadGoal, isOverBudget, roundPrompt } from "./rounds.ts";
import { GoalStore, type NewGoal } from "./store.ts";

const DEFAULT_MAX_ROUNDS = 10;

export type GoalOptions = Pick<NewGoal, "goal" | "verify"> & { maxRounds?: number | null; tokenBudget?: number | null };

export class Goals implements Extension {
  readonly name = "Goals";
  readonly store: GoalStore;
  readonly #threads: ThreadManager;
  readonly #broadcast: (notification: Notification) => void;
  /** By thread. */
  readonly #goalRunners = new Map<string, GoalRunner>();

  constructor(codexHome: string, threads: ThreadManager, broadcast: (notification: Notification) => void) {
    this.store = new GoalStore(codexHome);
    this.#threads = threads;
    this.#broadcast = broadcast;
  }

  join({ id }: ThreadPort): Participant {
    return {
      tools: () => this.#goalRunners.get(id)?.tools ?? [],
      beforeStop: (reply, { signal }) => this.#goalRunners.get(id)?.endRound(reply, signal),
      endTurn: () => this.#release(id),
    };
  }

  /** The newest, unless that was cancelled. */
  current(threadId: string): Goal | null {
    const [goal] = this.store.list(threadId.toLowerCase());
    return goal && goal.status !== "cancelled" ? goal : null;
  }

  /** The goal that a new one would cancel. */
  unfinished(threadId: string): Goal | null {
    const goal = this.current(threadId);
    return goal?.status === "active" || goal?.status === "paused" ? goal : null;
  }

  /** Replaces the thread's unfinished goal. Work on the new goal begins with `start`. */
  create(
    { id: threadId, settings, recorder }: CodexThread,
    { goal, verify, maxRounds, tokenBudget = null }: GoalOptions,
  ): Goal {
    if (!recorder)
      throw new UserError("A goal has to be stored, and this thread is ephemeral. Start the goal in a stored thread.");
    const earlier = this.unfinished(threadId);
    if (earlier) this.update(earlier.id, () => ({ status: "cancelled" }));
    recorder.flush();
    return this.store.add({
      threadId,
      cwd: settings.cwd,
      goal,
      verify,
      maxRounds: maxRounds ?? DEFAULT_MAX_ROUNDS,
      tokenBudget,
    });
  }

  /** Starts a turn for the goal, or attaches the goal to the running turn. */
  async start(id: number, limits?: TurnLimits | null): Promise<{ goal: Goal; turn: Turn }> {
    const { threadId, status } = this.store.get(id);
    if (status === "completed" || status === "cancelled")
      throw new UserError(`Goal ${id} is ${status}. Start a new one.`);
    if (isOverBudget(this.store.get(id)))
      throw new UserError(`Goal ${id} has spent its tokens. Give it a larger budget.`);
    const thread = this.#threads.get(threadId);
    this.#release(threadId);
    const goal = this.update(id, ({ rounds, maxRounds }) => ({
      status: "active",
      maxRounds: rounds.length < maxRounds ? maxRounds : 2 * maxRounds,
    }));
    const turn = await thread.send({ input: [textInput(roundPrompt(goal))], limits, origin: "goal" });
    this.#goalRunners.set(
      threadId,
      new GoalRunner(thread, { read: () => this.store.get(id), update: (change) => this.update(id, change) }),
    );
    return { goal, turn };
  }

  isRunning(threadId: string): boolean {
    return this.#goalRunners.has(threadId);
  }

  stop(id: number, status: "paused" | "cancelled"): Goal {
    return this.update(id, (goal) => {
      const isOpen =
        goal.status === "active" || goal.status === "paused" || (goal.status === "failed" && status === "cancelled");
      if (!isOpen) throw new UserError(`Goal ${id} is ${goal.status} already.`);
      return { status };
    });
  }

  update(id: number, change: (goal: Goal) => Partial<Goal>): Goal {
    const before = this.store.get(id);
    const goal = this.store.update(id, change);
    const { threadId } = goal;
    const isNews =
      goal.status === "active" || goal.status !== before.status || goal.rounds.length !== before.rounds.length;
    const thread = this.#threads.find(threadId);
    if (isNews) {
      const notification = { method: "goal/updated", params: { threadId, goal } } as const;
      thread?.channel.keep(notification);
      this.#broadcast(notification);
    }
    const known = asThreadGoal(goal);
    const turnId = thread?.activeTurn?.id ?? null;
    if (known) this.#broadcast({ method: "thread/goal/updated", params: { threadId, turnId, goal: known } });
    else if (isNews) this.#broadcast({ method: "thread/goal/cleared", params: { threadId } });
    return goal;
  }

  #release(threadId: string): void {
    const goalRunner = this.#goalRunners.get(threadId);
    this.#goalRunners.delete(threadId);
    goalRunner?.end();
  }
}
