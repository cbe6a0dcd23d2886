import {
  applyPatch,
  callTool,
  isRunning,
  itemsOf,
  patchOf,
  runCommand,
  say,
  startApp,
  TestApp,
  until,
} from "@codex/testkit";
import { expect, test } from "vitest";

const findTicket = { name: "find", description: "Finds a ticket.", inputSchema: { type: "object" } };
const dynamicTools = [{ type: "namespace" as const, name: "tickets", description: "Tickets.", tools: [findTicket] }];
const planMode = { collaborationMode: { mode: "plan", settings: { model: "gpt-5.5" } } } as const;

test("the client runs its own tools, also after a restart", async () => {
  const call = callTool("tickets__find", { key: 7 });
  const first = await startApp({ replies: [call, say("none"), call, say("found")] });
  const threadId = await first.startThread({ dynamicTools });
  expect(itemsOf(await first.runTurn(threadId, "go"), "dynamicToolCall")).toMatchObject([{ status: "failed" }]);

  const app = await first.restart();
  app.client.respondTo("item/tool/call", (params) => ({
    success: true,
    contentItems: [{ type: "inputText", text: JSON.stringify([params.namespace, params.tool, params.arguments]) }],
  }));
  await app.request("thread/resume", { threadId });
  const turn = await app.runTurn(threadId, "again");
  expect(app.model.requests[3]?.toolResults.at(-1)).toBe('["tickets","find",{"key":7}]');
  expect((await app.request("thread/read", { threadId, includeTurns: true })).thread.turns[1]?.items).toEqual(
    turn.items,
  );
});

test("what is experimental needs the capability", async () => {
  const { project } = await startApp();
  const app = await TestApp.open(project, { capabilities: {} });
  await expect(app.startThread({ dynamicTools })).rejects.toThrow(/dynamicTools requires experimentalApi/);
  await expect(app.request("collaborationMode/list", {})).rejects.toThrow(/requires experimentalApi/);
});

test("plan mode asks, writes nothing and proposes a plan; leaving it tells the model", async () => {
  const question = callTool("request_user_input", { questions: [{ id: "db", header: "Store", question: "Which?" }] });
  const write = applyPatch(patchOf("*** Add File: a", "+x"));
  const plan = say("Here:\n<proposed_plan>\n1. Do it\n</proposed_plan>Done.", { chunk: 3 });
  const app = await startApp({ replies: [[question, write], plan, write, say("built")] });
  app.client.respondTo("item/tool/requestUserInput", () => ({ answers: { db: { answers: ["SQLite"] } } }));
  const threadId = await app.startThread();
  const turn = await app.runTurn(threadId, "plan it", planMode);
  expect([turn.reply, itemsOf(turn, "plan")[0]?.text, app.project.read("a")]).toEqual([
    "Here:\nDone.",
    "1. Do it\n",
    null,
  ]);
  expect(app.model.requests[1]?.toolResults[0]).toContain("SQLite");
  expect(app.seen("thread/status/changed").map(({ status }) => status)).toContainEqual({
    type: "active",
    activeFlags: ["waitingOnUserInput"],
  });

  await app.request("thread/settings/update", {
    threadId,
    collaborationMode: { ...planMode.collaborationMode, mode: "default" },
    personality: "pragmatic",
  });
  await app.runTurn(threadId, "go");
  expect(app.model.requests[2]?.text).toMatch(/<proposed_plan>\n1[^]*Planning is over[^]*direct and brief/);
  expect([app.project.read("a"), app.seen("thread/settings/updated").length]).toEqual(["x\n", 2]);
});

test("the turn's diff undoes all of its edits", async () => {
  const edit = (from: string, to: string) => applyPatch(patchOf("*** Update File: a.txt", `-${from}`, `+${to}`));
  const replies = [
    edit("one", "two"),
    edit("two", "three"),
    applyPatch(patchOf("*** Add File: b", "+x", "*** Delete File: c")),
    say("ok"),
  ];
  const app = await startApp({ replies, files: { "sub/a.txt": "one\n", "sub/c": "old" } });
  await app.ask("go", { cwd: app.project.path("sub") });
  app.project.write({ "../turn.diff": app.seen("turn/diff/updated").at(-1)!.diff });
  app.project.git("apply", "--reverse", "../turn.diff");
  expect(["a.txt", "b", "c"].map((name) => app.project.read(`sub/${name}`))).toEqual(["one\n", null, "old"]);
});

test("the user's command runs with no sandbox, alone or beside a turn, and the model learns of it", async () => {
  const app = await startApp({ replies: [runCommand("until [ -e go ]; do sleep 0.02; done"), say("ok"), say("ok")] });
  const threadId = await app.startThread();
  await app.request("thread/shellCommand", { threadId, command: "echo alone-$((1+1)); exit 3" });
  expect((await app.finishTurnAt(0)).items).toMatchObject([
    { source: "userShell", exitCode: 3, aggregatedOutput: "alone-2\n" },
  ]);
  const turn = await app.startTurn(threadId, "wait");
  await app.model.request(0);
  await app.request("thread/shellCommand", { threadId, command: "touch go; echo beside-$((1+1))" });
  expect(itemsOf(await app.finish(turn), "commandExecution")).toHaveLength(2);
  await app.runTurn(threadId, "next");
  expect(app.model.requests[2]?.text).toMatch(/alone-2[^]*Process exited[^]*beside-2/);
});

test("running commands can be listed and ended", async () => {
  const app = await startApp({
    replies: [runCommand("echo $$ > pid; exec sleep 600", { yield_time_ms: 250 }), say("ok")],
  });
  const threadId = await app.startThread();
  await app.runTurn(threadId, "serve");
  const pid = await until(() => app.project.read("pid"), "the command");
  const { data } = await app.request("thread/backgroundTerminals/list", { threadId });
  const answer = await app.request("thread/backgroundTerminals/terminate", { threadId, processId: data[0]!.processId });
  expect([answer.terminated, isRunning(pid)]).toEqual([true, false]);
  expect((await app.request("thread/backgroundTerminals/list", { threadId })).data).toEqual([]);
});
