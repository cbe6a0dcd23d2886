import { join } from "node:path";
import { withFileLock } from "@codex/host";
import type { ModelEvent } from "@codex/models";
import { clockMs } from "@codex/protocol";

/** What slow work needs from its caller: a way to be stopped, and a way to tell the user how it goes. */
export interface Job {
  signal: AbortSignal;
  emit(event: ModelEvent): void;
}

const PROGRESS_INTERVAL_MS = 200;
export const LOCK_FILE = ".write-lock";

export function notify(job: Job, message: string): void {
  job.emit({ type: "notice", message });
}

/** Returns a function that takes the amount done. It reports a few times a second, and the end exactly once. */
export function trackProgress(job: Job, label: string, total: number, unit: "bytes" | "steps"): (done: number) => void {
  let reportedAt = -Infinity;
  let finished = false;
  return (done) => {
    const now = clockMs();
    if (finished || (done < total && now - reportedAt < PROGRESS_INTERVAL_MS)) return;
    reportedAt = now;
    finished = done >= total;
    job.emit({ type: "progress", label, done: Math.min(done, total), total, unit });
  };
}

export function formatSize(bytes: number): string {
  if (bytes >= 1e9) return `${(bytes / 1e9).toFixed(1)} GB`;
  if (bytes >= 1e6) return `${Math.round(bytes / 1e6)} MB`;
  return `${Math.ceil(bytes / 1e3)} kB`;
}

/** Runs `work` while no other process writes in `folder`. `subject` names what is there, for a user who has to wait. */
export function withLock<T>(folder: string, subject: string, job: Job, work: () => T | Promise<T>): Promise<T> {
  const onWait = (): void => notify(job, `Waiting for another codex run that is preparing ${subject}.`);
  return withFileLock(join(folder, LOCK_FILE), { subject, signal: job.signal, onWait }, work);
}
