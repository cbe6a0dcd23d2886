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

  /** False if it reached no process. */
  signal(signal: NodeJS.Signals): boolean {
    // Listed first: once parents are dead, their children can no longer be traced.
    const members = process.platform === "linux" ? this.#members() : [];
    // The group also catches what was forked since the listing. Its members must not get the signal twice.
    const groupReached = this.groupExists() && send(-this.#leader, signal);
    const others = members.filter(({ group }) => !groupReached || group !== this.#leader);
    return others.filter(({ pid }) => send(pid, signal)).length > 0 || groupReached;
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
