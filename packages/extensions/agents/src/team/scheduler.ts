import { errorMessage, type TeamTask, UserError } from "@codex/protocol";
import { blockDependents, dependenciesOf, endTasks, hasFallenShort } from "./task-status.ts";

export interface SchedulerOptions {
  maxWorkers: number;
  onFailure: "block" | "continue" | "stop";
  /** Does a task, and returns its result. */
  work(task: TeamTask, signal: AbortSignal): Promise<string>;
  changed(): void;
}

/** Decides which tasks run when. */
export class TaskScheduler {
  readonly #tasks: TeamTask[];
  readonly #options: SchedulerOptions;
  readonly #running = new Map<TeamTask, AbortController>();
  #isStopped = false;
  #onIdle: () => void = () => {};

  constructor(tasks: TeamTask[], options: SchedulerOptions) {
    this.#tasks = tasks;
    this.#options = options;
  }

  /** Resolves when nothing is running and nothing more can. */
  async run(signal: AbortSignal): Promise<void> {
    const stop = (): void => this.#stop();
    signal.addEventListener("abort", stop);
    await new Promise<void>((resolve) => {
      this.#onIdle = resolve;
      if (signal.aborted) stop();
      else this.advance();
    });
    signal.removeEventListener("abort", stop);
  }

  cancel(task: TeamTask): void {
    if (task.status !== "pending" && !this.#running.has(task))
      throw new UserError(`"${task.title}" is ${task.status} already.`);
    if (task.status === "pending") task.status = "cancelled";
    this.#running.get(task)?.abort();
    this.advance();
  }

  /** Call after a task has been made pending from outside. */
  advance(): void {
    const mayGoOnWithout = this.#options.onFailure === "continue";
    const isOver = (task: TeamTask): boolean => task.status === "done" || (mayGoOnWithout && hasFallenShort(task));
    if (!mayGoOnWithout) blockDependents(this.#tasks);
    for (const task of this.#isStopped ? [] : this.#pending()) {
      if (this.#running.size < this.#options.maxWorkers && dependenciesOf(task, this.#tasks).every(isOver))
        void this.#start(task);
    }
    if (this.#isStopped && this.#running.size === 0) endTasks(this.#tasks, "cancelled");
    this.#options.changed();
    if (this.#running.size === 0) this.#onIdle();
  }

  #pending(): TeamTask[] {
    return this.#tasks.filter(({ status }) => status === "pending");
  }

  #stop(): void {
    this.#isStopped = true;
    for (const aborter of this.#running.values()) aborter.abort();
    this.advance();
  }

  async #start(task: TeamTask): Promise<void> {
    const aborter = new AbortController();
    this.#running.set(task, aborter);
    task.status = "working";
    try {
      task.result = await this.#options.work(task, aborter.signal);
      task.status = "done";
    } catch (error) {
      task.status = aborter.signal.aborted ? "cancelled" : "failed";
      task.result = aborter.signal.aborted ? null : errorMessage(error);
    }
    this.#running.delete(task);
    if (task.status === "failed" && this.#options.onFailure === "stop") this.#stop();
    else this.advance();
  }
}
