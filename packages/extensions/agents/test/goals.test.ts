import {
  callTool,
  runCodex,
  runCommand,
  say,
  stall,
  startApp,
  startCodex,
  TestProject,
  until,
  usage,
} from "@codex/testkit";
import { expect, test } from "vitest";

const CHECK = "test -f proof || { echo missing-$((6*7)); exit 1; }";
const goalsOf = async (project) => JSON.parse((await runCodex(project, ["goal", "list", "--json"])).stdout);

test("a goal ends only when its commands pass, or fails after its rounds; its trajectory has each call", async () => {
  const app = await startApp({
    replies: [say("Done, trust me."), say("Really."), runCommand("touch proof"), say("Fixed.")],
  });
  const threadId = await app.startThread();
  const { goal, turn } = await app.request("goal/start", { threadId, goal: "prove it", verify: [CHECK], maxRounds: 2 });
  expect((await app.finish({ turnId: turn.id })).error?.message).toContain("still fail after 2 rounds");
  expect(JSON.stringify(app.model.requests[1]?.body)).toContain("missing-42");
  await expect(app.request("thread/goal/set", { threadId, status: "complete" })).rejects.toThrow(
    /only when its commands pass/,
  );
  await app.finish({ turnId: (await app.request("goal/resume", goal)).turn.id });
  expect((await app.request("goal/read", goal)).goal).toMatchObject({
    status: "completed",
    tokensUsed: 60,
    rounds: [{}, {}, { checks: [{ exitCode: 0 }] }],
  });
  expect((await app.request("thread/trajectory/read", { threadId })).data).toMatchObject([
    { meta: { outcome: "failed" }, steps: [] },
    {
      meta: { outcome: "completed" },
      steps: [
        { action: "exec_command", input: { cmd: "touch proof" }, observation: expect.stringContaining("code 0") },
      ],
    },
  ]);
});

test("a goal survives kill -9, and can be paused from another process", async () => {
  const project = await TestProject.create({
    replies: [say("round-one"), stall(), stall(), runCommand("touch proof"), say("Fixed.")],
  });
  const first = startCodex(project, ["goal", "start", "prove it", "--yolo", "--verify", CHECK]);
  await until(() => project.model.requests[1], "the second round");
  first.child.kill("SIGKILL");
  await first.ended;
  const second = startCodex(project, ["goal", "resume", "--yolo", "1"]);
  await until(() => project.model.requests[2], "the resumed round");
  await runCodex(project, ["goal", "pause", "1"]);
  expect([(await second.ended).status, await goalsOf(project)]).toMatchObject([
    1,
    [{ status: "paused", rounds: [{ report: "round-one" }] }],
  ]);
  expect([(await runCodex(project, ["goal", "resume", "--yolo", "1"])).status, await goalsOf(project)]).toMatchObject([
    0,
    [{ status: "completed" }],
  ]);
});

test("a goal that goes on in a read-only sandbox says so", async () => {
  const project = await TestProject.create({ replies: [say("One."), say("Two.")], trusted: false });
  const flags = ["--verify", CHECK, "--max-rounds", "1", "--sandbox", "workspace-write"];
  expect((await runCodex(project, ["goal", "start", "prove it", ...flags])).stderr).not.toContain("read-only");
  expect((await runCodex(project, ["goal", "resume", "1"])).stderr).toContain(
    "this goal can change no file. Add --sandbox workspace-write.",
  );
});

test("a goal with no commands goes on until the model says it is complete, or its tokens are spent", async () => {
  const app = await startApp({
    replies: [
      say("More to do."),
      callTool("update_goal", { status: "complete" }),
      say("Done."),
      [say("Hm."), usage({ input: 500 })],
    ],
  });
  const threadId = await app.startThread();
  const statusAfter = async (index, params) => {
    await app.request("thread/goal/set", { threadId, ...params });
    await app.finishTurnAt(index);
    return (await app.request("thread/goal/get", { threadId })).goal?.status;
  };
  expect([
    await statusAfter(0, { objective: "one" }),
    await statusAfter(1, { objective: "two", tokenBudget: 100 }),
  ]).toEqual(["complete", "budgetLimited"]);
  expect(await app.request("thread/goal/clear", { threadId })).toEqual({ cleared: true });
  expect(await app.request("thread/goal/get", { threadId })).toEqual({ goal: null });
});
