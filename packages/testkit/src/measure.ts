// For benchmarks.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import type { Run } from "./program.ts";

export async function medianMs(runs: number, work: () => unknown): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run < runs; run++) {
    const start = performance.now();
    await work();
    times.push(performance.now() - start);
  }
  return Math.round(times.sort((a, b) => a - b)[Math.floor(runs / 2)] ?? Number.NaN);
}

/** The most memory that a process has held so far, or on macOS what it holds now. Zero once it has ended. */
export function peakMb(pid: number | undefined): number {
  try {
    if (process.platform === "darwin") {
      return Math.round(
        Number(execFileSync("/bin/ps", ["-o", "rss=", "-p", String(pid)], { encoding: "utf8" })) / 1024,
      );
    }
    return Math.round(Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1] ?? 0) / 1024);
  } catch {
    return 0;
  }
}

export async function timeAndMemory(run: Run): Promise<string> {
  const start = performance.now();
  let peak = 0;
  const sampler = setInterval(() => (peak = Math.max(peak, peakMb(run.child.pid))), 10);
  const { status, stderr } = await run.ended;
  clearInterval(sampler);
  if (status !== 0) throw new Error(stderr);
  return `${Math.round(performance.now() - start)} ms, ${peak} MB`;
}
