// A project with one bug, and a scripted model that fixes it. The model leaves each tool parameter at its default.
import { applyPatch, callTool, patchOf, type Replies, runCommand, say } from "@codex/testkit";
import { LAST_WORDS } from "./program.ts";

const FAILURE = "a price of 90, not 110";

/** Its tests keep a core busy for `seconds`, and print a line each. The one in the middle fails. */
export function buggyProject(tests: number, seconds: number): Record<string, string> {
  const runner = `import { discounted } from "./price.mjs";
let failed = 0;
for (let index = 1; index <= ${tests}; index++) {
  for (const end = performance.now() + ${(1000 * seconds) / tests}; performance.now() < end; );
  const passes = index !== ${tests / 2} || discounted(100, 10) === 90;
  console.log(\`tests/test_orders.py::test_order_total[basket-\${index}] \${passes ? "PASSED" : "FAILED"}\`);
  if (!passes) console.log("AssertionError: wanted ${FAILURE}");
  if (!passes) failed++;
}
console.log(\`\${failed} failed, \${${tests} - failed} passed\`);
process.exitCode = failed;
`;
  return { "run-tests.mjs": runner, "price.mjs": "export const discounted = (price, off) => price + off;\n" };
}

/** It waits for a command that still runs, and searches a log in which it cannot see the failure. */
export function fixingModel(): Replies {
  const runTests = `${process.execPath} run-tests.mjs`;
  const fix = [
    "-export const discounted = (price, off) => price + off;",
    "+export const discounted = (price, off) => price - off;",
  ];
  let hasPatched = false;
  return ({ toolResults }) => {
    const result = toolResults.at(-1);
    if (result === undefined) return runCommand(runTests);
    const running = /session ID (\d+)/.exec(result);
    if (running) return callTool("write_stdin", { session_id: Number(running[1]), chars: "" });
    if (hasPatched) return say(/^0 failed/m.test(result) ? LAST_WORDS : "The tests still fail.");
    if (!toolResults.some((each) => each.includes(FAILURE))) return runCommand(`${runTests} | grep -A1 FAILED`);
    hasPatched = true;
    // The pause lets the patch land in a program that runs the calls of a reply side by side.
    return [applyPatch(patchOf("*** Update File: price.mjs", "@@", ...fix)), runCommand(`sleep 1 && ${runTests}`)];
  };
}
