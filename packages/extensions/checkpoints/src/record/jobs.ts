// A thread's commands that are running, and how each was started.
import type { ThreadPort } from "@codex/extension";
import { cutToLength, firstFew } from "@codex/protocol";
import type { Access, CommandSession } from "@codex/tools";

const [MAX_NAMED_JOBS, MAX_NAME_LENGTH] = [3, 80];

export type Job = CommandSession;

/** A job that has outlasted the call which started it. */
export interface StartedJob {
  job: Job;
  access: Access;
  turnId: string;
  /** Its writes wait for undo. That cannot be changed once it runs. */
  isPaused: boolean;
}

export const isAlive = (job: Job): boolean => job.running || job.hasLeftovers();

/** Gives a function that continues them. */
export function freeze(jobs: Job[]): () => void {
  const resumptions = [...new Set(jobs)].map((job) => job.freeze());
  return () => {
    for (const resume of resumptions) resume();
  };
}

/** Those that still run, and are not servers. A server is known by the port on which it listens. */
export async function stillWorking(jobs: StartedJob[]): Promise<StartedJob[]> {
  const alive = jobs.filter(({ job }) => isAlive(job));
  const ports = await Promise.all(alive.map(({ job }) => job.ports().catch(() => [])));
  return alive.filter((_, index) => ports[index]?.length === 0);
}

export function nameJobs(jobs: StartedJob[]): string {
  const names = jobs.map(({ job, access }) => (access.kind === "command" ? access.script : job.item.command));
  return firstFew(
    names.map((name) => `"${cutToLength(name.replaceAll(/\s+/g, " "), MAX_NAME_LENGTH)}"`),
    MAX_NAMED_JOBS,
  );
}

export class Jobs {
  readonly #threads: Set<ThreadPort>;
  readonly #started = new WeakMap<Job, StartedJob>();

  constructor(threads: Set<ThreadPort>) {
    this.#threads = threads;
  }

  running(): Job[] {
    const all = [...this.#threads].flatMap(({ commands }) => commands.running());
    return all.filter(({ item }) => item.source !== "userShell");
  }

  /** Of the running jobs, those that may change files. */
  started(): StartedJob[] {
    return this.running().flatMap((job) => this.#started.get(job) ?? []);
  }

  /** Call before a call runs, and the result once it has ended. */
  noteCall(call: Omit<StartedJob, "job">): () => void {
    const earlier = new Set(this.running());
    return () => {
      for (const job of this.running())
        if (!earlier.has(job) && !this.#started.has(job)) this.#started.set(job, { ...call, job });
    };
  }
}
