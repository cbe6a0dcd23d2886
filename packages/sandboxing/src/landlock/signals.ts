// Before Linux 6.12, Landlock lets a command signal all of the user's programs. The broker then checks each signal's target.
//
// The target is a number in a register, which the caller cannot change, so the kernel may carry out a call that has passed.
import { readFileSync } from "node:fs";
import { constants } from "node:os";
import { namesIn, trySyscall } from "@codex/host";
import { tryOr } from "@codex/protocol";
import type { Answer, Call } from "../linux/broker.ts";

const { EPERM, ESRCH } = constants.errno;
const EVERY_PROCESS = -1;

/** Tells the processes of a sandbox's commands from all others. */
export interface ProcessScope {
  /** The process that all of them descend from. */
  root: number;
  /** Those of its descendants that serve the sandbox from outside. */
  helpers: number[];
}

/** Takes a process or a thread. Unlike `readProcess`, it answers for a zombie, whose other threads may still run. */
function familyOf(pid: number): { parent: number; group: number } | null {
  const stat = tryOr(() => readFileSync(`/proc/${pid}/stat`, "latin1"), null);
  if (stat === null) return null;
  const [, parent, group] = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  return { parent: Number(parent), group: Number(group) };
}

function isInside(pid: number, { root, helpers }: ProcessScope): boolean {
  if (helpers.includes(pid)) return false;
  for (let above = familyOf(pid)?.parent ?? 0; above > 1; above = familyOf(above)?.parent ?? 0) {
    if (above === root) return true;
  }
  return false;
}

/** The processes that `kill` would take `target` to mean. */
function processesOf(target: number, caller: number): number[] {
  if (target > 0) return familyOf(target) ? [target] : [];
  const all = namesIn("/proc")
    .map(Number)
    .filter((pid) => pid > 0);
  if (target === EVERY_PROCESS) return all.filter((pid) => pid !== caller);
  const group = target === 0 ? familyOf(caller)?.group : -target;
  return all.filter((pid) => group !== undefined && familyOf(pid)?.group === group);
}

/** For the calls that send a signal, and for `fcntl` when it names the receiver of a file's signals. */
export function checkSignal(call: Call, scope: ProcessScope): Answer {
  const target = call.int(call.name === "fcntl" ? 2 : 0);
  const named = processesOf(target, call.pid);
  if (named.length === 0) return -ESRCH;
  const inside = named.filter((pid) => isInside(pid, scope));
  if (inside.length === named.length && target !== EVERY_PROCESS) return "kernel";
  if (inside.length === 0 || call.name !== "kill") return -EPERM;
  // A command on the user's terminal shares its group with programs outside.
  return Math.max(...inside.map((pid) => trySyscall("kill", pid, call.int(1))));
}
