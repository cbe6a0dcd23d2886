import { readFileSync } from "node:fs";
import { errorCode, tryOr } from "@codex/protocol";

export interface ProcessInfo {
  pid: number;
  parent: number;
  group: number;
  session: number;
  /** With the pid, this identifies a process even after the pid has been used again. */
  startTime: string;
}

/** Linux only. Null for a process that has ended, even if its parent has not collected it yet. */
export function readProcess(pid: number): ProcessInfo | null {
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

/** Whether a process has this pid. Another user's process counts. A zombie does not, since nobody may ever collect it. */
export function isRunning(pid: number): boolean {
  if (!(pid > 0)) return false;
  try {
    process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === "EPERM";
  }
  return process.platform !== "linux" || readProcess(pid) !== null;
}

/** False if the signal reached no process. */
export function sendSignal(pid: number, signal: NodeJS.Signals | 0): boolean {
  return tryOr(() => process.kill(pid, signal), false);
}
