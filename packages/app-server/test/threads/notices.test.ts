import { appendFileSync, readFileSync } from "node:fs";
import { runCommand, say, startApp, TestApp, TestTerminal } from "@codex/testkit";
import { expect, test } from "vitest";

async function threadWithGoal() {
  const app = await startApp({
    replies: [say("Hello."), say("No."), runCommand("touch a"), say("Yes.")],
  });
  const threadId = await app.startThread();
  const first = await app.runTurn(threadId, "hi");
  const { turn } = await app.request("goal/start", { threadId, goal: "Make a", verify: ["test -f a"] });
  await app.finish({ turnId: turn.id });
  return { app, threadId, firstId: first.id, goalTurnId: turn.id };
}

test("notices outlast the server, go into a fork, leave with their turn, and reach only clients that ask", async () => {
  const { app, threadId, goalTurnId } = await threadWithGoal();
  const { notices } = await app.request("thread/resume", { threadId });
  expect(notices?.slice(1)).toEqual([
    { level: "info", message: "Goal 1: round 2 of 10.", turnId: goalTurnId, itemsBefore: 3 },
    { level: "info", message: "Goal 1 was completed after 2 rounds.", turnId: goalTurnId, itemsBefore: 6 },
  ]);
  await app.client.close();
  const plain = await TestApp.open(app.project, { capabilities: {} });
  expect(await plain.request("thread/resume", { threadId })).not.toHaveProperty("notices");
  await plain.client.close();

  const later = await TestApp.open(app.project);
  expect((await later.request("thread/resume", { threadId })).notices).toEqual(notices);
  expect((await later.request("thread/fork", { threadId })).notices).toEqual(notices);
  await later.request("thread/revert", { threadId, beforeTurnId: goalTurnId });
  const left = (await later.request("thread/resume", { threadId })).notices;
  expect(left).toEqual(notices?.filter(({ turnId }) => turnId !== goalTurnId));
});

test("a warning about a thread that is only opened is kept for later clients, and is not written", async () => {
  const { app, threadId } = await threadWithGoal();
  const { path } = (await app.request("thread/read", { threadId })).thread;
  await app.client.close();
  appendFileSync(path!, "{half\n");
  const bytes = readFileSync(path!, "utf8");
  const later = await TestApp.open(app.project);
  const damage = async () =>
    (await later.request("thread/resume", { threadId })).notices?.filter(({ message }) => message.includes("damaged"));
  // The first client hears it as a notification.
  expect(await damage()).toEqual([]);
  expect(await damage()).toMatchObject([{ level: "warning" }]);
  await later.client.close();
  expect(readFileSync(path!, "utf8")).toBe(bytes);
});

test("the chat shows them in their places when a thread is resumed", async () => {
  const { app, threadId } = await threadWithGoal();
  await app.client.close();
  const terminal = new TestTerminal(app.project, ["resume", threadId]);
  await terminal.shows(/was completed[^]*› Ask/);
  expect(terminal.history).toMatch(/No\.[^]*round 2 of 10[^]*Yes\.[^]*was completed/);
});
