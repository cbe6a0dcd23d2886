// `dist/bin/codex-cleanup` finishes what the agent would have done, if the agent is killed or cannot wait.
// On Linux a sandbox's supervisor becomes this program.
// On macOS the watchdog runs it with `jobs`, and the runtime back end with `later`.
// With `trim FOLDER`, it keeps the caches within their bound.
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { killDescendantsNow, ProcessTree, type ProcessTreeState } from "@codex/host";
import { tryOr } from "@codex/protocol";
import { MAX_CACHE_BYTES, trim } from "./caches/trim.ts";
import { type CleanupPlan, runCleanup } from "./revert/cleanup-plan.ts";

const COMMANDS_END_MS = 300;

/** Returns the clean-up plan. Only the agent can write the input. */
function killJobs(): string | undefined {
  const lines = readFileSync(0, "utf8").split("\n");
  const whole = lines.flatMap((line) =>
    tryOr(() => [JSON.parse(line) as { trees: ProcessTreeState[]; plan: string }], []),
  );
  const { trees = [], plan } = whole.at(-1) ?? {};
  for (const state of trees) ProcessTree.from(state).killNow();
  return plan;
}

function killOrphans(): string {
  killDescendantsNow(process.pid);
  return readFileSync(0, "utf8");
}

/** Each line is a plan. The agent's commands die with it, which takes a moment. */
async function cleanUpLater(): Promise<void> {
  let cleanupPlan = "";
  for await (const line of createInterface({ input: process.stdin }))
    cleanupPlan = tryOr(() => JSON.parse(line) as string, cleanupPlan);
  await sleep(COMMANDS_END_MS);
  if (cleanupPlan) runCleanup(JSON.parse(cleanupPlan) as CleanupPlan);
}

const [task, stateFolder] = process.argv.slice(2);
if (task === "trim" && stateFolder) {
  trim(stateFolder, MAX_CACHE_BYTES);
} else if (task === "later") {
  void cleanUpLater();
} else {
  const cleanupPlan = task === "jobs" ? killJobs() : killOrphans();
  if (cleanupPlan) runCleanup(JSON.parse(cleanupPlan) as CleanupPlan);
}
