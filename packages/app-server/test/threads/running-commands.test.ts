import { callTool, itemsOf, say, startApp, TestApp, TestTerminal, until } from "@codex/testkit";
import { expect, test } from "vitest";

const waiter = callTool("exec_command", {
  cmd: "echo begun; until [ -e go ]; do sleep 0.05; done",
  yield_time_ms: 250,
});

test("a command that outlives its turn keeps its place, while it runs and after its end", async () => {
  const app = await startApp({ replies: [waiter, say("Started."), say("Other.")] });
  const threadId = await app.startThread();
  const firstTurn = async (id = threadId) =>
    (await app.request("thread/read", { threadId: id, includeTurns: true })).thread.turns[0]!.items;
  await app.runTurn(threadId, "start");
  await app.runTurn(threadId, "more");
  await app.waitFor("item/commandExecution/outputDelta");
  const around = (command) => [{ type: "userMessage" }, command, { text: "Started." }];
  expect(await firstTurn()).toMatchObject(around({ status: "inProgress", aggregatedOutput: "begun\n" }));

  // A copy has no such process, and never learns of its end.
  const copyId = (await app.request("thread/fork", { threadId })).thread.id;
  expect(await firstTurn(copyId)).toMatchObject(around({ status: "failed", cutOff: true }));
  const plain = await TestApp.open(app.project, { capabilities: {} });
  const read = await plain.request("thread/read", { threadId: copyId, includeTurns: true });
  expect(JSON.stringify(read)).not.toMatch(/cutOff|notices/);

  app.project.write({ go: "" });
  await app.waitFor("item/completed", ({ item }) => item.type === "commandExecution");
  expect(await firstTurn()).toMatchObject(around({ status: "completed", exitCode: 0 }));
  await app.client.close();
  await new TestTerminal(app.project, ["resume", copyId]).shows(/Cut off echo begun[^]*Started\./);
});

test("the user's own command stands once in its running turn, and can be ended by its item's process id", async () => {
  const app = await startApp();
  const threadId = await app.startThread();
  await app.request("thread/shellCommand", { threadId, command: "echo begun; sleep 30" });
  await until(() => app.seen("item/commandExecution/outputDelta")[0], "its output");
  const [turn] = (await app.request("thread/resume", { threadId })).thread.turns;
  expect(turn!.items).toMatchObject([{ status: "inProgress", aggregatedOutput: "begun\n" }]);
  const processId = itemsOf(turn!, "commandExecution")[0]!.processId!;
  await app.request("thread/backgroundTerminals/terminate", { threadId, processId });
  expect((await app.finishTurnAt(0)).items).toMatchObject([{ stopped: true }]);
});
