// Kills `codex exec` at seeded random moments, and checks what each death leaves.
import { readdirSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { callTool, runCodex, runCommand, say, startCodex, TestApp, TestProject } from "@codex/testkit";
import fc from "fast-check";
import { expect } from "vitest";

const LINES = 20_000;
const STEPS = 12;
const KILLS_PER_THREAD = 10;

function reply(index: number) {
  const content = `version ${index}\n`.repeat(LINES);
  const call =
    index % 3 === 0 ? runCommand(`echo output-${index}`) : callTool("write_file", { path: "file.txt", content });
  return index % STEPS === STEPS - 1 ? say(`reply-${index}`) : [say(`note-${index}`, { chunk: 2 }), call];
}

async function killInOneThread(moments: number[]): Promise<number> {
  // A huge window keeps compaction out of the way.
  const project = await TestProject.create({
    replies: (_, index) => reply(index),
    config: "model_context_window = 900000000",
  });
  const startedAt = performance.now();
  const threadId = String((await runCodex(project, ["exec", "--json", "--yolo", "start"])).events[0]?.thread_id);
  const wholeRunMs = performance.now() - startedAt;
  const reported: string[] = [];
  let cutShort = 0;
  for (const moment of moments) {
    const run = startCodex(project, ["exec", "--json", "--yolo", "resume", threadId, "go on"]);
    await sleep(moment * wholeRunMs);
    run.child.kill("SIGKILL");
    await run.ended;
    if (!run.events.some(({ type }) => type === "turn.completed")) cutShort++;
    const completed = run.events
      .filter(({ type }) => type === "item.completed")
      .map(({ item }) => item as Record<string, string>);
    reported.push(...completed.flatMap((item) => item.text ?? item.aggregated_output ?? []));

    const app = await TestApp.open(project);
    const items = (await app.request("thread/resume", { threadId })).thread.turns.flatMap((turn) => turn.items);
    const stored = items.flatMap((item) =>
      "text" in item ? item.text : "aggregatedOutput" in item && item.aggregatedOutput,
    );
    expect(stored).toEqual(expect.arrayContaining(reported));
    expect(items.filter(({ type }) => type === "fileChange").length).toBeGreaterThanOrEqual(
      completed.filter(({ type }) => type === "file_change").length,
    );
    await app.request("checkpoint/undo", { threadId, dryRun: true });
    await app.client.close();
    const lines = project.read("file.txt")!.trimEnd().split("\n");
    expect([lines.length, new Set(lines).size]).toEqual([LINES, 1]);
  }
  expect((await runCodex(project, ["exec", "--yolo", "resume", threadId, "finish"])).status).toBe(0);
  expect(readdirSync(project.cwd).filter((name) => !name.startsWith("."))).toEqual(["file.txt"]);
  // They hold hundreds of megabytes, and the model lives until the test ends.
  project.model.requests.length = 0;
  return cutShort;
}

/** Returns how many of the kills came before the end of their turn. */
export async function killRun(kills: number): Promise<number> {
  const moments = fc
    .sample(fc.noBias(fc.integer({ min: 100, max: 1000 })), { seed: 7, numRuns: kills })
    .map((each) => each / 1000);
  let cutShort = 0;
  while (moments.length > 0) cutShort += await killInOneThread(moments.splice(0, KILLS_PER_THREAD));
  return cutShort;
}
