import { errorMessage, type TeamTask, UserError } from "@codex/protocol";

export interface SchedulerOptions {
  maxWorkers: number;
  onFailure: "block" | "continue" | "stop";
  /** Does a task, and returns its result. */
  work(task: TeamTask, signal: AbortSignal): Promise<string>;
  changed(): void;
}

const UNDONE: TeamTask["status"][] = ["failed", "blocked", "cancelled"];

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
    const isOver = ({ status }: TeamTask): boolean => status === "done" || (mayGoOnWithout && UNDONE.includes(status));
    if (!mayGoOnWithout) this.#blockDependents();
    for (const task of this.#pending()) {
      if (this.#isStopped) task.status = "cancelled";
      else if (this.#running.size < this.#options.maxWorkers && this.#dependenciesOf(task).every(isOver))
        void this.#start(task);
    }
    this.#options.changed();
    if (this.#running.size === 0) this.#onIdle();
  }

  #pending(): TeamTask[] {
    return this.#tasks.filter(({ status }) => status === "pending");
  }

  #dependenciesOf({ dependencies }: TeamTask): TeamTask[] {
    return this.#tasks.filter(({ title }) => dependencies.includes(title));
  }

  #blockDependents(): void {
    const count = this.#pending().length;
    for (const task of this.#pending()) {
      const cause = this.#dependenciesOf(task).find(({ status }) => UNDONE.includes(status));
      if (cause) Object.assign(task, { status: "blocked", result: `It needs "${cause.title}".` });
    }
    // What has just been blocked may block others in turn.
    if (this.#pending().length < count) this.#blockDependents();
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

/** Puts an unfinished task back in the queue, with the tasks that it blocked. */
export function reopen(task: TeamTask, tasks: TeamTask[]): void {
  if (task.status !== "failed" && task.status !== "cancelled")
    throw new UserError(`"${task.title}" is ${task.status}. Only a failed or cancelled task can be tried again.`);
  for (const each of tasks) {
    if (each === task || each.status === "blocked") Object.assign(each, { status: "pending", round: 0, result: null });
  }
}
