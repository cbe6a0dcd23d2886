// How the statuses of tasks follow from those of the tasks that they depend on.
import { canBeRetried, isUnderWay, type TeamTask, UserError } from "@codex/protocol";

/** It is not done, and will not be unless it is tried again. */
export function hasFallenShort(task: TeamTask): boolean {
  return task.status === "blocked" || canBeRetried(task);
}

export function dependenciesOf({ dependencies }: TeamTask, tasks: TeamTask[]): TeamTask[] {
  return tasks.filter(({ title }) => dependencies.includes(title));
}

export function blockDependents(tasks: TeamTask[]): void {
  const pending = tasks.filter(({ status }) => status === "pending");
  for (const task of pending) {
    const cause = dependenciesOf(task, tasks).find(hasFallenShort);
    if (cause) Object.assign(task, { status: "blocked", result: `It needs "${cause.title}".` });
  }
  // What has just been blocked may block others in turn.
  if (pending.some(({ status }) => status === "blocked")) blockDependents(tasks);
}

/** For a team that stops early. A task that waited for another is blocked, so that a retry of the other frees it. */
export function endTasks(tasks: TeamTask[], status: "failed" | "cancelled"): void {
  for (const task of tasks.filter(isUnderWay)) {
    const isWaiting = task.status === "pending" && dependenciesOf(task, tasks).some((each) => each.status !== "done");
    if (!isWaiting) task.status = status;
  }
  blockDependents(tasks);
}

export function requeue(task: TeamTask): void {
  Object.assign(task, { status: "pending", round: 0, result: null, turnId: undefined });
}

/** Puts an unfinished task back in the queue, with those that need it and were blocked or undone. */
export function reopen(task: TeamTask, tasks: TeamTask[]): void {
  if (!canBeRetried(task))
    throw new UserError(
      `"${task.title}" is ${task.status}. Only a failed, cancelled or undone task can be tried again.`,
    );
  const reopened = new Set([task]);
  const freed = tasks.filter(({ status }) => status === "blocked" || status === "undone");
  // The loop also visits what it adds.
  for (const each of reopened) {
    requeue(each);
    for (const other of freed) if (other.dependencies.includes(each.title)) reopened.add(other);
  }
}
