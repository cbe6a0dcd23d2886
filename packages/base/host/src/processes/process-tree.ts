import { readdirSync } from "node:fs";
import { lazy } from "@codex/protocol";
import { type ProcessInfo, readProcess, sendSignal } from "./process-info.ts";

/**
 * A session leader and what it started. On Linux that takes in jobs with a group of their own, and children that left
 * the session while their parent lives. Elsewhere it is the leader's process group.
 */
export class ProcessTree {
  readonly #leader: number;
  readonly #known = new Map<number, string>();
  #leaderExited = false;

  constructor(leader: number) {
    if (leader <= 1) throw new Error(`Refusing to signal the process group ${leader}.`);
    this.#leader = leader;
  }

  noteLeaderExit(): void {
    this.#leaderExited = true;
  }

  /** Cheap, but blind to processes outside the leader's group. */
  groupExists(): boolean {
    return !this.#pidWasReused() && sendSignal(-this.#leader, 0);
  }

  isAlive(): boolean {
    return process.platform === "linux" ? this.#members().length > 0 : this.groupExists();
  }

  /** False if it reached no process. */
  signal(signal: NodeJS.Signals): boolean {
    // Listed first: once parents are dead, their children can no longer be traced.
    const members = process.platform === "linux" ? this.#members() : [];
    // The group also catches what was forked since the listing. Its members must not get the signal twice.
    const groupReached = this.groupExists() && sendSignal(-this.#leader, signal);
    const others = members.filter(({ group }) => !groupReached || group !== this.#leader);
    return others.filter(({ pid }) => sendSignal(pid, signal)).length > 0 || groupReached;
  }

  /** A pid is not given out again while its group or session has members, so in that case ours are all gone. */
  #pidWasReused(): boolean {
    return this.#leaderExited && sendSignal(this.#leader, 0);
  }

  #members(): ProcessInfo[] {
    const all = listProcesses();
    const ourSession = this.#pidWasReused() ? null : this.#leader;
    const members = new Set(
      all.filter((info) => info.session === ourSession || this.#known.get(info.pid) === info.startTime),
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
