// The processes below a given one, on Linux. The list is complete only if that process adopts orphans, as a subreaper does.
import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { clockMs, tryOr } from "@codex/protocol";
import { isRunning, sendSignal } from "./process-info.ts";

/** A process that waits for a disk or a network file system cannot be killed until that answers. */
const MAX_KILL_MS = 2000;

export function childrenOf(pid: number): number[] {
  const tasks = tryOr(() => readdirSync(`/proc/${pid}/task`), []);
  const lists = tasks.map((task) => tryOr(() => readFileSync(`/proc/${pid}/task/${task}/children`, "latin1"), ""));
  return lists.join(" ").split(" ").filter(Boolean).map(Number);
}

export function descendantsOf(pid: number): number[] {
  if (pid <= 1) return [];
  const found = new Set(childrenOf(pid));
  for (const parent of found) for (const child of childrenOf(parent)) found.add(child);
  return [...found];
}

/** Returns how many processes the signal reached. */
export function signalDescendants(pid: number, signal: NodeJS.Signals): number {
  return descendantsOf(pid).filter((each) => each > 1 && sendSignal(each, signal)).length;
}

/** Goes on until none is left, since one may have forked after it was listed. */
export async function killDescendants(pid: () => number): Promise<void> {
  const deadline = clockMs() + MAX_KILL_MS;
  while (signalDescendants(pid(), "SIGKILL") > 0 && clockMs() < deadline) await sleep(1);
}

/** Blocks, for use while the program exits. */
export function killDescendantsNow(pid: number): void {
  const deadline = clockMs() + MAX_KILL_MS;
  do signalDescendants(pid, "SIGKILL");
  while (descendantsOf(pid).some(isRunning) && clockMs() < deadline);
}
