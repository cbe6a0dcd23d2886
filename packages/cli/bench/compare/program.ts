// Runs either program in a throw-away project, and measures it.
import assert from "node:assert/strict";
import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { type ProjectOptions, TestProject } from "@codex/testkit";
import { onTestFinished } from "vitest";
import { launch } from "./launch.ts";

const SAMPLE_MS = 25;
/** From the third line on, these keep Codex CLI from contacting anything but the scripted model. */
const CONFIG = `sandbox_mode = "workspace-write"
approval_policy = "never"
check_for_update_on_startup = false
analytics.enabled = false
features = { plugins = false, remote_plugin = false, apps = false, daemon_auto_start = false }`;

export const LAST_WORDS = "That is all.";

export interface Cost {
  ms: number;
  mb: number;
}

export function createProject(options: ProjectOptions): Promise<TestProject> {
  return TestProject.create({ ...options, config: CONFIG, provider: 'name = "Scripted"' });
}

/** Empty if there is no such program. */
export function versionOf(executable: string): Promise<string> {
  const child = launch(executable, ["--version"], { cwd: process.cwd(), env: process.env });
  child.on("error", () => {});
  return text(child.stdout).then((output) => output.trim());
}

/** The resident memory of a process and its descendants. It needs Linux. */
function residentMb(root: number): number {
  let kb = 0;
  const pids = [String(root)];
  for (const pid of pids) {
    try {
      kb += Number(/^VmRSS:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1] ?? 0);
      for (const thread of readdirSync(`/proc/${pid}/task`))
        pids.push(...(readFileSync(`/proc/${pid}/task/${thread}/children`, "utf8").match(/\d+/g) ?? []));
    } catch {
      // It has ended since its parent listed it.
    }
  }
  return kb / 1024;
}

export async function costOf(child: ChildProcess, work: Promise<unknown>): Promise<Cost> {
  onTestFinished(() => void child.kill());
  const start = performance.now();
  let mb = 0;
  const sampler = setInterval(() => (mb = Math.max(mb, residentMb(child.pid ?? 0))), SAMPLE_MS);
  await work.finally(() => clearInterval(sampler));
  return { ms: performance.now() - start, mb };
}

/** A whole `codex exec`, which has to reach the script's end. */
export async function exec(executable: string, project: TestProject, ...args: string[]): Promise<Cost> {
  const child = launch(executable, ["exec", ...args, "Do the job."], project);
  child.stdin.end();
  const output = Promise.all([text(child.stdout), text(child.stderr)]);
  const cost = await costOf(child, once(child, "close"));
  const [stdout, stderr] = await output;
  assert.ok(child.exitCode === 0 && stdout.includes(LAST_WORDS), `${executable} failed: ${stderr.slice(-1000)}`);
  return cost;
}
