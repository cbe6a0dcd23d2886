import { setTimeout as sleep } from "node:timers/promises";
import { errorMessage, UserError } from "@codex/protocol";
import type { Queue } from "bullmq";
import { type Job, type Perform, rowOf } from "../job.ts";
import { Row } from "../results.ts";
import { connectionTo, loadBullMq, QUEUE_NAME, type QueueConnection, whenConnected } from "./library.ts";

/** Asking, unlike listening, misses nothing while a connection is down. */
const POLL_MS = 300;
/** For jobs that nobody is left to collect. */
const KEEP = { age: 86_400 };

/** However often a job is run, BullMQ takes a result only from the worker that holds its lock. */
async function performOn(queue: Queue, job: Job, stop: AbortSignal): Promise<Row | null> {
  const { id = "" } = await queue.add("scenario", job, { removeOnComplete: KEEP, removeOnFail: KEEP });
  let state = "waiting";
  while (!stop.aborted && !["completed", "failed", "unknown"].includes(state)) {
    await sleep(POLL_MS);
    state = await queue.getJobState(id);
  }
  const ended = await queue.getJob(id);
  await queue.remove(id);
  if (state === "completed") return Row().parse(ended?.returnvalue);
  return stop.aborted
    ? null
    : rowOf(job, [`No worker finished it: ${ended?.failedReason ?? "it is gone from the queue"}.`]);
}

export async function withQueue(place: QueueConnection, work: (perform: Perform) => Promise<void>): Promise<void> {
  const settings = connectionTo(place);
  const queue = new (loadBullMq(place).Queue)(QUEUE_NAME, settings);
  await whenConnected(queue, place);
  try {
    if ((await queue.getWorkersCount()) === 0)
      process.stderr.write('No worker is connected yet. Start one with "codex eval worker --queue …".\n');
    await work((job, stop) => performOn(queue, job, stop));
  } catch (error) {
    throw error instanceof UserError
      ? error
      : new UserError(`The queue failed: ${errorMessage(error)}. The same command goes on from here.`);
  } finally {
    await queue.close();
  }
}
