import { Timeout } from "@codex/protocol";

/** Enough for commands to end, parting hooks to run and the thread to be stored. */
const GRACE_MS = 5000;
/** How much longer a main thread that is blocked gets. */
const BLOCKED_GRACE_MS = 3000;

/** It counts short waits, so that a suspension does not use the time up. */
const WATCHDOG = `
const neverNotified = new Int32Array(new SharedArrayBuffer(4));
for (let left = require("node:worker_threads").workerData; left > 0; left -= 500) Atomics.wait(neverNotified, 0, 0, 500);
process.kill(process.pid, "SIGKILL");`;

/** No timer fires while the main thread is in a system call, such as a write to a terminal that nobody reads. */
async function startWatchdog(limitMs: number): Promise<void> {
  const { Worker } = await import("node:worker_threads");
  new Worker(WATCHDOG, { eval: true, workerData: limitMs, env: {}, execArgv: [] }).on("error", () => {}).unref();
}

/**
 * Ends the process with `status` if it still runs some seconds after `dueMs` from now, whatever it waits for. Exit
 * handlers end the programs that it started. `message` goes to standard error first.
 */
export function exitWithin(dueMs: number, status: number, message = ""): void {
  const exit = (): void => {
    if (message) process.stderr.write(message);
    process.exit(status);
  };
  // The time until it is due is wall time, so the grace period is whole even if a suspension outlasts that.
  setTimeout(() => new Timeout(exit, GRACE_MS), dueMs).unref();
  startWatchdog(dueMs + GRACE_MS + BLOCKED_GRACE_MS).catch(() => {});
}
