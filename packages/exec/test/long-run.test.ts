import { readFileSync } from "node:fs";
import { callTool, say, startCodex, TestProject, usage } from "@codex/testkit";
import { expect, test } from "vitest";

const [STEPS, WINDOW] = [2000, 32_000];
const TASK = "Port the ledger to the new schema, and keep every balance.";

test(
  "2,000 steps in a 32k window never overflow, keep the task, and do not grow in memory",
  { timeout: 180_000 },
  async () => {
    const faults: string[] = [];
    const megabytes: number[] = [];
    let steps = 0;
    const project = await TestProject.create({
      config: `model_context_window = ${WINDOW}`,
      files: { "ledger.txt": "account 0123456789 balance 99.50\n".repeat(2000) },
      replies(request) {
        // Denser than the program assumes, so that it has to correct its estimates.
        const input = Math.ceil(JSON.stringify(request.body).length / 3);
        if (input > WINDOW || !request.text.includes(TASK)) faults.push(`step ${steps}: ${input} tokens`);
        const asksForSummary = request.text.includes("about to be replaced by a summary");
        project.model.requests.length = 0;
        if (asksForSummary || steps === STEPS)
          return [say(asksForSummary ? "Notes. ".repeat(100) : "Finished."), usage({ input, output: 200 })];
        if (++steps % 500 === 0)
          megabytes.push(
            Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${run.child.pid}/status`, "utf8"))?.[1]) / 1024,
          );
        const read = callTool(
          "read_file",
          { path: "ledger.txt", limit: steps % 50 === 0 ? 2000 : (steps % 40) + 1 },
          { id: `call_${steps}` },
        );
        return [say(`Step ${steps}.`), read, usage({ input, output: 40 })];
      },
    });
    // With so small a heap, keeping even 20 KB for each step would end the process.
    const run = startCodex(project, ["exec", TASK], {
      env: { NODE_OPTIONS: "--max-old-space-size=40 --max-semi-space-size=2" },
    });
    await run.ended;
    expect([run.stdout, steps, faults]).toEqual(["Finished.\n", STEPS, []]);
    expect(run.stderr.match(/Compacted/g)?.length).toBeGreaterThan(10);
    expect(megabytes[3]! - megabytes[0]!).toBeLessThan(15);
  },
);
