import { textInput } from "@codex/protocol";
import {
  gate,
  httpError,
  runCodex,
  say,
  stall,
  startApp,
  TestProject,
  transcript,
  until,
  waitFor,
} from "@codex/testkit";
import { expect, onTestFinished, test } from "vitest";

const add = async (app, threadId, text, input = [textInput(text)]) =>
  (await app.request("thread/queue/add", { threadId, input, clientUserMessageId: text })).queuedSubmission.id;
const waiting = async (app, threadId) =>
  (await app.request("thread/queue/list", { threadId })).data.map((each) => each.input[0].text);

test("messages wait for the turn, can be edited, and then get a turn each", async () => {
  const { opened, open } = gate();
  const app = await startApp({ replies: [[waitFor(opened), say("0")], say("1"), say("2")] });
  const threadId = await app.startThread();
  await app.startTurn(threadId, "first");
  const [a, b, c] = [await add(app, threadId, "a"), await add(app, threadId, "b"), await add(app, threadId, "c")];
  await app.request("thread/queue/update", { threadId, queuedSubmissionId: a, input: [textInput("A")] });
  expect(await app.request("thread/queue/delete", { threadId, queuedSubmissionId: b })).toEqual({ deleted: true });
  const reorder = (queuedSubmissionIds) => app.request("thread/queue/reorder", { threadId, queuedSubmissionIds });
  await expect(reorder([c, c])).rejects.toThrow("each waiting message once");
  await reorder([c, a]);
  await expect(app.request("thread/queue/start", { threadId })).rejects.toThrow("busy");
  expect(await waiting(app, threadId)).toEqual(["c", "A"]);
  open();
  expect(transcript([await app.finishTurnAt(1), await app.finishTurnAt(2)])).toEqual(["c", "1", "A", "2"]);
  expect(await waiting(app, threadId)).toEqual([]);
});

test("the queue stands still after an interrupt, until a client starts it", async () => {
  const app = await startApp({ replies: (request) => (request.text.includes("later") ? say("done") : stall()) });
  const [stopped, other] = [await app.startThread(), await app.startThread()];
  const turn = await app.startTurn(stopped, "first");
  await add(app, stopped, "later");
  await app.request("turn/interrupt", turn);
  await app.finish(turn);
  await add(app, other, "later");
  await app.finishTurnAt(1);
  expect(await waiting(app, stopped)).toEqual(["later"]);
  const { turn: started } = await app.request("thread/queue/start", { threadId: stopped });
  expect((await app.finish({ turnId: started.id })).reply).toBe("done");
});

test("a message that cannot be sent stays, with a warning", async () => {
  const app = await startApp();
  const threadId = await app.startThread();
  await add(app, threadId, "x", [textInput("see"), { type: "localImage", path: "gone.png" } as never]);
  await until(() => app.seen("warning").find(({ message }) => message.includes("gone.png")), "the warning");
  expect(await waiting(app, threadId)).toEqual(["see"]);
});

test("codex queue reaches a thread that another process opens later", async () => {
  const before = await startApp({ replies: [say("0"), say("1")] });
  const threadId = await before.startThread();
  await before.runTurn(threadId, "first");
  const app = await before.restart();
  expect(await runCodex(app.project, ["queue", "--thread", threadId, "--message", "next"])).toMatchObject({
    status: 0,
  });
  await app.request("thread/resume", { threadId });
  expect(transcript([await app.finishTurnAt(0)])).toEqual(["next", "1"]);
});

test("codex queue --resume goes on after a turn that failed", async () => {
  const project = await TestProject.create({ replies: [say("0"), httpError(400, "no"), say("2")] });
  const threadId = (await runCodex(project, ["exec", "--json", "first"])).events[0].thread_id;
  await runCodex(project, ["app-server", "daemon", "start"]);
  onTestFinished(async () => {
    await runCodex(project, ["app-server", "daemon", "stop"]);
  });
  for (const [index, message] of ["fails", "goes on"].entries()) {
    await runCodex(project, ["queue", "--thread", threadId, "--message", message, "--resume"]);
    expect((await project.model.request(index + 1)).text).toContain(message);
  }
});
