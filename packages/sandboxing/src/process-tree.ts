import { readdirSync, readFileSync } from "node:fs";

interface ProcessInfo {
  pid: number;
  parent: number;
  group: number;
  session: number;
  /** With the pid, this identifies a process even after the pid has been used again. */
  startTime: string;
}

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
    return !this.#pidWasReused() && send(-this.#leader, 0);
  }

  isAlive(): boolean {
    return process.platform === "linux" ? this.#members().length > 0 : this.groupExists();
  }

  /** Returns how many processes it reached. A whole group counts as one. */
  signal(signal: NodeJS.Signals, { spareLeader }: { spareLeader: boolean }): number {
    if (process.platform !== "linux") return Number(this.groupExists() && send(-this.#leader, signal));
    // Listed first: once parents are dead, their children can no longer be traced.
    const targets = this.#members().filter(({ pid }) => pid !== this.#leader || !spareLeader);
    // The group also catches what was forked since the listing. Its members must not get the signal twice.
    const groupReached = !spareLeader && this.groupExists() && send(-this.#leader, signal);
    return targets.filter(({ pid, group }) => (groupReached && group === this.#leader) || send(pid, signal)).length;
  }

  /** A pid is not given out again while its group or session has members, so in that case ours are all gone. */
  #pidWasReused(): boolean {
    return this.#leaderExited && send(this.#leader, 0);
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

/** The living children of a process. Linux only. */
export function childrenOf(pid: number): number[] {
  return listProcesses().flatMap((info) => (info.parent === pid && info.pid > 1 ? [info.pid] : []));
}

function send(pid: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, signal);
  } catch {
    return false;
  }
}

function listProcesses(): ProcessInfo[] {
  return readdirSync("/proc").flatMap((name) => (/^\d+$/.test(name) ? (readProcess(Number(name)) ?? []) : []));
}

/** Null for a process that has ended. */
function readProcess(pid: number): ProcessInfo | null {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, "latin1");
    // The program's name comes before these fields, and can hold spaces and brackets.
    const [state, parent, group, session, ...rest] = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    if (state === "Z") return null;
    return { pid, parent: Number(parent), group: Number(group), session: Number(session), startTime: rest[15] ?? "" };
  } catch {
    return null;
  }
}
