import { appendFileSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { newId } from "@codex/protocol";
import { type Run, runCodex, runCommand, say, startCodex, TestProject, timeAndMemory } from "@codex/testkit";
import { expect, test } from "vitest";

/** An app-server that answers one request and ends. */
function serve(project: TestProject, method: string, params: object): Run {
  const run = startCodex(project, ["app-server"], { input: null });
  const send = (message: object): boolean => run.child.stdin.write(`${JSON.stringify(message)}\n`);
  send({
    id: 1,
    method: "initialize",
    params: { clientInfo: { name: "bench", version: "1" }, capabilities: { experimentalApi: true } },
  });
  send({ id: 2, method, params });
  run.child.stdout.on("data", (text: string) => text.includes('{"id":2,') && run.child.stdin.end());
  return run;
}

test("listing and searching 10,000 threads", async () => {
  const project = await TestProject.create({ replies: [runCommand("seq 1000"), say("The reply.")] });
  const id = String((await runCodex(project, ["exec", "--json", "the task"])).events[0]?.thread_id);
  const [path = ""] = project.rollouts();
  const text = readFileSync(path, "utf8");
  for (const copy of Array.from({ length: 9999 }, () => newId()))
    writeFileSync(path.replace(id, copy), text.replaceAll(id, copy));
  for (const method of ["thread/list", "thread/search"]) {
    for (const index of ["with no index", "with its index"]) {
      const run = serve(project, method, { sourceKinds: ["exec"], searchTerm: "task" });
      console.log(`${method} ${index}: ${await timeAndMemory(run)}`);
      expect(run.stdout).toContain("the task");
    }
  }
});

test("resuming a rollout of 1 GB", async () => {
  const project = await TestProject.create({
    replies: (_, index) => (index < 8 ? runCommand("seq 100000 140000") : say("Done.")),
  });
  const threadId = String((await runCodex(project, ["exec", "--json", "--yolo", "the task"])).events[0]?.thread_id);
  const [path = ""] = project.rollouts();
  const turn = readFileSync(path, "utf8").replace(/^.*\n/, "");
  const compaction = JSON.stringify({ type: "compacted", payload: { message: "A summary." } });
  while (statSync(path).size < 2 ** 30) appendFileSync(path, `${turn}${compaction}\n`);
  console.log(`exec resume: ${await timeAndMemory(startCodex(project, ["exec", "resume", threadId, "go on"]))}`);
  const run = serve(project, "thread/resume", { threadId });
  console.log(`thread/resume with its turns: ${await timeAndMemory(run)}`);
  expect(run.stdout).toContain("Done.");
});
