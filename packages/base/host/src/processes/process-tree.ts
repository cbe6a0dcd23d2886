import { readdirSync } from "node:fs";
import { constants } from "node:os";
import { clockMs, lazy } from "@codex/protocol";
import { JobObject } from "../windows/job-object.ts";
import { IS_WINDOWS } from "../windows/platform.ts";
import { type ProcessInfo, readProcess, sendSignal } from "./process-info.ts";
import { type ListedProcess, listWithPs, listWithPsSync } from "./process-list.ts";

const MAX_KILL_MS = 2000;

/** What another process needs in order to end a tree. */
export interface ProcessTreeState {
  leader: number;
  mark: string | undefined;
  known: [pid: number, startTime: string][];
  leaderExited: boolean;
}

/**
 * A session leader and what it started. On Linux that takes in jobs with a group of their own, and children that left
 * the session while their parent lives. On Windows it is a job object, which every signal ends. Elsewhere it is the
 * leader's process group.
 *
 * With a `mark`, which names a variable that the leader was given, `ps` does the listing. The tree then also takes in
 * each process that has the variable or a Seatbelt profile with that mark, however it has detached itself.
 */
export class ProcessTree {
  readonly #leader: number;
  readonly #mark: string | undefined;
  readonly #known = new Map<number, string>();
  readonly #job: JobObject | null;
  #leaderExited = false;

  constructor(leader: number, mark?: string) {
    if (leader <= 1) throw new Error(`Refusing to signal the process group ${leader}.`);
    this.#leader = leader;
    this.#mark = mark;
    this.#job = IS_WINDOWS ? JobObject.around(leader) : null;
  }

  static from({ leader, mark, known, leaderExited }: ProcessTreeState): ProcessTree {
    const tree = new ProcessTree(leader, mark);
    for (const [pid, startTime] of known) tree.#known.set(pid, startTime);
    tree.#leaderExited = leaderExited;
    return tree;
  }

  get state(): ProcessTreeState {
    return { leader: this.#leader, mark: this.#mark, known: [...this.#known], leaderExited: this.#leaderExited };
  }

  noteLeaderExit(): void {
    this.#leaderExited = true;
    // This frees the job if it is empty.
    this.#job?.isAlive();
  }

  /** Cheap, but blind to processes outside the leader's group. */
  groupExists(): boolean {
    if (IS_WINDOWS) return this.#job?.isAlive() ?? !this.#leaderExited;
    return !this.#pidWasReused() && sendSignal(-this.#leader, 0);
  }

  isAlive(): boolean {
    const members = this.#members(this.#list());
    return members ? members.length > 0 : this.groupExists();
  }

  /** Gives its processes, or null if they cannot be listed. Each stays in the tree, even if it later loses its parent. */
  async refresh(): Promise<number[] | null> {
    return this.#members(this.#mark ? await listWithPs(this.#mark) : this.#list())?.map(({ pid }) => pid) ?? null;
  }

  /** Blocks until none is left, since one may have forked after it was listed. */
  killNow(): void {
    const deadline = clockMs() + MAX_KILL_MS;
    do this.signal("SIGKILL");
    while (this.isAlive() && clockMs() < deadline);
  }

  /** False if it reached no process. */
  signal(signal: NodeJS.Signals): boolean {
    if (this.#job) return this.#job.terminate(128 + constants.signals[signal]);
    if (IS_WINDOWS) return !this.#leaderExited && sendSignal(this.#leader, "SIGKILL");
    // Listed first: once parents are dead, their children can no longer be traced.
    const members = this.#members(this.#list()) ?? [];
    // The group also catches what was forked since the listing. Its members must not get the signal twice.
    const groupReached = this.groupExists() && sendSignal(-this.#leader, signal);
    const others = members.filter(({ group }) => !groupReached || group !== this.#leader);
    return others.filter(({ pid }) => sendSignal(pid, signal)).length > 0 || groupReached;
  }

  /** A pid is not given out again while its group or session has members, so in that case ours are all gone. */
  #pidWasReused(): boolean {
    return this.#leaderExited && sendSignal(this.#leader, 0);
  }

  #list(): ListedProcess[] | null {
    if (this.#mark) return listWithPsSync(this.#mark);
    return process.platform === "linux" ? listProcesses() : null;
  }

  #members(all: ListedProcess[] | null): ProcessInfo[] | null {
    if (!all) return null;
    const ourSession = this.#pidWasReused() ? null : this.#leader;
    const members = new Set(
      all.filter(
        ({ pid, session, startTime, isMarked }) =>
          isMarked ||
          session === ourSession ||
          (pid === this.#leader && !this.#leaderExited) ||
          this.#known.get(pid) === startTime,
      ),
    );
    for (const member of members) {
      this.#known.set(member.pid, member.startTime);
      for (const info of all) if (info.parent === member.pid) members.add(info);
    }
    return [...members].filter(({ pid }) => pid > 1);
  }
}

function listProcesses(): ProcessInfo[] {
  return readdirSync("/proc").flatMap((name) => (/^\d+$/.test(name) ? (readProcess(Number(name)) ?? []) : []));
}

/** The trees that are killed when this process exits. Each has a session of its own, so nothing else would end it. */
export const runningTrees = lazy(() => {
  const trees = new Set<ProcessTree>();
  process.on("exit", () => {
    for (const tree of trees) tree.signal("SIGKILL");
  });
  return trees;
});
