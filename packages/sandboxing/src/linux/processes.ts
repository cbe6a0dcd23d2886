// The processes below one of our helpers. A helper adopts their orphans, so none can leave its tree.
import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { clockMs } from "@codex/protocol";

/** A process that waits for a disk or a network file system cannot be killed until that answers. */
const MAX_KILL_MS = 2000;

function childrenOf(pid: number): number[] {
  try {
    const lists = readdirSync(`/proc/${pid}/task`).map((task) => readList(`/proc/${pid}/task/${task}/children`));
    return lists.join(" ").split(" ").filter(Boolean).map(Number);
  } catch {
    return [];
  }
}

function readList(path: string): string {
  try {
    return readFileSync(path, "latin1");
  } catch {
    return "";
  }
}

export function descendantsOf(pid: number): number[] {
  if (pid <= 1) return [];
  const found = new Set(childrenOf(pid));
  for (const parent of found) for (const child of childrenOf(parent)) found.add(child);
  return [...found];
}

/** Gives how many processes it reached. */
export function signalDescendants(pid: number, signal: NodeJS.Signals): number {
  return descendantsOf(pid).filter((each) => {
    try {
      return each > 1 && process.kill(each, signal);
    } catch {
      return false;
    }
  }).length;
}

/** Goes on until none is left, since one may have forked after it was listed. */
export async function killDescendants(pid: () => number): Promise<void> {
  const deadline = clockMs() + MAX_KILL_MS;
  while (signalDescendants(pid(), "SIGKILL") > 0 && clockMs() < deadline) await sleep(1);
}

/** For when the program is exiting. A process that nobody waits for stays listed, so those that have ended do not count. */
export function killDescendantsNow(pid: number): void {
  const deadline = clockMs() + MAX_KILL_MS;
  const isRunning = (each: number): boolean => /\) [^Z]/.test(readList(`/proc/${each}/stat`).replace(/^.*\) /s, ") "));
  do signalDescendants(pid, "SIGKILL");
  while (descendantsOf(pid).some(isRunning) && clockMs() < deadline);
}
