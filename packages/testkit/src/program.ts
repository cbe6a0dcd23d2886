// Runs the built program. `scripts/test` builds it first.
import { type ChildProcessWithoutNullStreams, spawn, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import type { TestProject } from "./project.ts";

export const CODEX_BIN = join(import.meta.dirname, "../../../dist/codex.js");

export interface RunOptions {
  /** Sent to standard input, which is then closed. Null leaves it open. */
  input?: string | Uint8Array | null;
  env?: NodeJS.ProcessEnv;
  cwd?: string;
}

export interface Run {
  child: ChildProcessWithoutNullStreams;
  stdout: string;
  stderr: string;
  status: number | null;
  /** Standard output so far, as JSON Lines. */
  readonly events: Record<string, unknown>[];
  ended: Promise<Run>;
}

/** Starts `codex`. It is killed if it outlives the test. */
export function startCodex(project: TestProject, args: string[], { input = "", env, cwd = "." }: RunOptions = {}): Run {
  const child = spawn(process.execPath, [CODEX_BIN, ...args], {
    cwd: project.path(cwd),
    env: { ...project.env, ...env },
  });
  const run: Run = {
    child,
    stdout: "",
    stderr: "",
    status: null,
    get events() {
      const wholeLines = this.stdout.split("\n").slice(0, -1);
      return wholeLines.map((line) => JSON.parse(line) as Record<string, unknown>);
    },
    ended: new Promise((resolve) => child.on("close", (status) => resolve(Object.assign(run, { status })))),
  };
  child.stdout.setEncoding("utf8").on("data", (text: string) => (run.stdout += text));
  child.stderr.setEncoding("utf8").on("data", (text: string) => (run.stderr += text));
  child.stdin.on("error", () => {});
  if (input !== null) child.stdin.end(input);
  onTestFinished(() => void child.kill("SIGKILL"));
  return run;
}

export function runCodex(project: TestProject, args: string[], options?: RunOptions): Promise<Run> {
  return startCodex(project, args, options).ended;
}

/** A process that has ended and was never waited for does not count. */
export function isRunning(pid: number | string): boolean {
  if (process.platform === "darwin") {
    return /^\s*[^Z\s]/.test(spawnSync("/bin/ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" }).stdout);
  }
  try {
    if (process.platform === "win32") return process.kill(Number(pid), 0);
    return !/\) Z /.test(readFileSync(`/proc/${Number(pid)}/stat`, "utf8"));
  } catch {
    return false;
  }
}
