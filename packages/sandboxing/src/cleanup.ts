// `dist/bin/codex-cleanup`. A sandbox's supervisor becomes this program if the agent is killed, and finishes what the agent
// would have done. With `trim FOLDER`, it keeps the caches within their bound.
import { readFileSync } from "node:fs";
import { killDescendantsNow } from "@codex/host";
import { MAX_CACHE_BYTES, trim } from "./caches/trim.ts";
import { type CleanupPlan, runCleanup } from "./revert/cleanup-plan.ts";

const [task, stateFolder] = process.argv.slice(2);
if (task === "trim" && stateFolder) {
  trim(stateFolder, MAX_CACHE_BYTES);
} else {
  killDescendantsNow(process.pid);
  // Only the agent can write this file.
  const cleanupPlan = readFileSync(0, "utf8");
  if (cleanupPlan) runCleanup(JSON.parse(cleanupPlan) as CleanupPlan);
}
