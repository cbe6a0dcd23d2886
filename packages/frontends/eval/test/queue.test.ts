import { spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { needsProgram, say, stall, startCodex, tempFolder, TestProject, until } from "@codex/testkit";
import { expect, onTestFinished, test } from "vitest";

async function startRedis() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  const redis = spawn("redis-server", ["--port", String(port), "--bind", "127.0.0.1", "--save", ""], {
    cwd: tempFolder(),
    stdio: "ignore",
  });
  onTestFinished(() => void redis.kill("SIGKILL"));
  return `redis://127.0.0.1:${port}`;
}

/** Three workers take `count` scenarios. One is killed while it holds a job, and each scenario must have one result. */
async function expectOneResultEach(count: number) {
  const ids = Array.from({ length: count }, (_, n) => `task-${n}`);
  const scenarios = ids.map((id) =>
    JSON.stringify({
      id,
      prompt: id,
      repo: "source",
      expected: { workspace_files: [{ path: "seed", contains: ["carried"] }] },
    }),
  );
  let doomedRequests = 0;
  const project = await TestProject.create({
    files: { "s.jsonl": scenarios.join("\n"), "source/seed": "carried" },
    replies: ({ body }) => (body.model === "doomed" && ++doomedRequests > count / 10 ? stall() : say("ok")),
  });
  const queue = ["--queue", await startRedis()];
  const startWorker = (model) =>
    startCodex(project, ["eval", "worker", ...queue, "-m", model], { cwd: "../home", env: { TMPDIR: tempFolder() } });
  const doomed = startWorker("doomed");
  const run = startCodex(project, ["eval", "run", "--scenarios", "s.jsonl", "--output", "out.jsonl", ...queue]);
  await until(() => doomedRequests > 0, "the first job");
  for (const model of ["second", "third"]) startWorker(model);
  await expect.poll(() => doomedRequests > count / 10, { timeout: 120_000 }).toBe(true);
  doomed.child.kill("SIGKILL");
  expect((await run.ended).status).toBe(0);
  const rows = project
    .read("out.jsonl")!
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect([rows.map((row) => String(row.scenario_id)).sort(), project.model.requests.length]).toEqual([
    ids.toSorted(),
    count + 1,
  ]);
}

test(
  "with three workers and one killed in mid-run, 200 scenarios each have one result",
  { timeout: 240_000 },
  async (context) => {
    needsProgram(context, "redis-server");
    await expectOneResultEach(200);
  },
);
