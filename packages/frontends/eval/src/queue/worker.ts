import { once, setMaxListeners } from "node:events";
import { StopSignals } from "@codex/app-server-client";
import { plainText } from "@codex/ui-model/terminal";
import { Job, performer, rowOf } from "../job.ts";
import type { Row } from "../results.ts";
import { type AgentOptions, withAgent } from "../session.ts";
import { connectionTo, loadBullMq, QUEUE_NAME, type QueueConnection, whenConnected } from "./library.ts";

/** A dead worker's job runs again after about 15 s, and fails once three workers have died of it. */
const RECOVERY = { lockDuration: 10_000, stalledInterval: 3000, maxStalledCount: 2 };

export interface WorkerOptions extends AgentOptions {
  queue: QueueConnection;
  jobs?: number;
  allowFullAccess?: boolean;
}

/** Performs jobs until a signal comes. Those under way then go back to the queue. */
export function runWorker(options: WorkerOptions): Promise<number> {
  const settings = connectionTo(options.queue);
  const { Worker, WaitingError } = loadBullMq(options.queue);
  const signals = new StopSignals();
  setMaxListeners(0, signals.stop);
  return withAgent(options, async (agent, client) => {
    const perform = performer(agent, client);
    const worker = new Worker(
      QUEUE_NAME,
      async (queued, token): Promise<Row> => {
        const job = Job().parse(queued.data);
        if (job.scenario.sandbox === "danger-full-access" && !options.allowFullAccess)
          return rowOf(job, ["It asks for no sandbox, which a worker allows only with --allow-full-access."]);
        process.stderr.write(`${plainText(job.scenario.id)}\n`);
        const row = await perform(job, signals.stop);
        if (row) return row;
        await queued.moveToWait(token);
        throw new WaitingError();
      },
      { ...settings, ...RECOVERY, concurrency: options.jobs ?? 1 },
    );
    await whenConnected(worker, options.queue);
    process.stderr.write("Waiting for jobs.\n");
    if (!signals.stop.aborted) await once(signals.stop, "abort");
    await worker.close();
    return signals.exitStatus ?? 0;
  });
}
