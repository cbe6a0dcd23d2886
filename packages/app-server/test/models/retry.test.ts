import { dropStream, httpError, runCommand, say, startApp, TestApp, transcript } from "@codex/testkit";
import { expect, test } from "vitest";

test("a cut reply is asked for again, and its text stands once", async () => {
  const app = await startApp({ replies: [[say("Half of"), dropStream()], say("The whole answer"), say("ok")] });
  const threadId = await app.startThread();
  expect((await app.runTurn(threadId, "go")).reply).toBe("The whole answer");
  await app.runTurn(threadId, "more");
  expect(app.model.requests[2]?.text).not.toContain("Half of");
  const { thread } = await app.request("thread/read", { threadId, includeTurns: true });
  expect(transcript(thread.turns)).toEqual(["go", "The whole answer", "more", "ok"]);
  expect(app.seen("item/completed")).toHaveLength(app.seen("item/started").length);
});

test("a call that arrived before the cut runs once, and the retry carries its result", async () => {
  const app = await startApp({ replies: [[runCommand("echo x >> count"), dropStream()], say("done")] });
  await app.ask("go");
  expect(app.project.read("count")).toBe("x\n");
  expect(app.model.requests[1]?.toolResults).toHaveLength(1);
});

test("when the retries are spent the turn fails, and the thread goes on", async () => {
  const replies = [httpError(503, "down"), httpError(503, "still down"), say("up")];
  const app = await startApp({ replies, provider: "request_max_retries = 1\nstream_max_retries = 1" });
  const threadId = await app.startThread();
  expect(await app.runTurn(threadId, "go")).toMatchObject({ status: "failed", error: { message: /still down/ } });
  expect(app.seen("error").map(({ willRetry }) => willRetry)).toEqual([true, false]);
  expect((await app.runTurn(threadId, "again")).reply).toBe("up");
});

test("the wait for a rate limit counts down and can be interrupted", async () => {
  const app = await startApp({ replies: [httpError(429, "slow down", { headers: { "retry-after": "50" } })] });
  const turn = await app.startTurn(await app.startThread(), "go");
  expect(await app.waitFor("turn/progress")).toMatchObject({ done: 0, total: 50, unit: "seconds" });
  await app.request("turn/interrupt", turn);
  expect([(await app.finish(turn)).status, app.model.requests.length]).toEqual(["interrupted", 1]);
});

test("a client that did not ask for extensions gets none", async () => {
  const { project } = await startApp({
    replies: [httpError(429, "wait", { headers: { "retry-after": "1" } }), say("ok")],
  });
  const plain = await TestApp.open(project, { capabilities: {} });
  expect((await plain.ask("go")).reply).toBe("ok");
  expect(plain.seen("turn/progress")).toEqual([]);
  await expect(plain.request("workspace/read", { cwd: project.cwd })).rejects.toThrow(/protocolExtensions/);
});
