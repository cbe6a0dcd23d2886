// `dist/bin/codex-cleanup`. A sandbox's supervisor becomes this program if the agent is killed, and finishes what the agent
// would have done. With `trim FOLDER`, it keeps the caches within their bound.
import { readFileSync } from "node:fs";
import { killDescendantsNow } from "@codex/host";
import { MAX_CACHE_BYTES, trim } from "./caches/trim.ts";
import { type CleanupOrders, carryOut } from "./put-back/orders.ts";

const [task, stateFolder] = process.argv.slice(2);
if (task === "trim" && stateFolder) {
  trim(stateFolder, MAX_CACHE_BYTES);
} else {
  killDescendantsNow(process.pid);
  // Only the agent can write this file.
  const orders = readFileSync(0, "utf8");
  if (orders) carryOut(JSON.parse(orders) as CleanupOrders);
}
