import { textMessage } from "@codex/protocol";
import { httpError, itemsOf, runCommand, say, stall, startApp, type TestApp, transcript } from "@codex/testkit";
import { expect, test } from "vitest";

async function storedTranscript(app: TestApp, threadId: string) {
  return transcript((await app.request("thread/read", { threadId, includeTurns: true })).thread.turns);
}

test("turns and items page in both directions", async () => {
  const app = await startApp({ replies: (_, index) => [say("aside"), say(`r${index}`)] });
  const threadId = await app.startThread();
  await app.runTurn(threadId, "a");
  const { id: turnId, items } = await app.runTurn(threadId, "b");
  const newest = await app.request("thread/turns/list", { threadId, limit: 1 });
  const rest = await app.request("thread/turns/list", { threadId, cursor: newest.nextCursor, itemsView: "full" });
  const back = await app.request("thread/turns/list", { threadId, cursor: rest.backwardsCursor, sortDirection: "asc" });
  expect([newest, rest, back].map(({ data }) => transcript(data))).toEqual([
    ["b", "r1"],
    ["a", "aside", "r0"],
    ["a", "r0", "b", "r1"],
  ]);
  const later = await app.request("thread/items/list", {
    threadId,
    turnId,
    cursor: { type: "item", itemId: items[0]!.id },
  });
  expect(later.data.map(({ item }) => item)).toEqual(items.slice(1));
  await expect(app.request("thread/turns/list", { threadId, cursor: "stale" })).rejects.toThrow(/cursor/);
});

test("a revert reaches back across a compaction, interrupts the running turn, and lasts", async () => {
  const first = await startApp({ replies: [say("kept"), say("lost"), say("SUMMARY"), stall(), say("new")] });
  const threadId = await first.startThread();
  await first.runTurn(threadId, "one");
  const { id: beforeTurnId } = await first.runTurn(threadId, "two");
  await first.request("thread/compact/start", { threadId });
  await first.finishTurnAt(2);
  await first.startTurn(threadId, "three");
  await first.model.request(3);
  await first.request("thread/revert", { threadId, beforeTurnId });
  await expect(first.request("thread/revert", { threadId, beforeTurnId })).rejects.toThrow(/no turn/);

  const app = await first.restart();
  await app.request("thread/resume", { threadId, sandbox: "danger-full-access" });
  await app.runTurn(threadId, "four");
  expect(app.model.requests[4]?.text).toMatch(/\none\nkept\nfour$/);
  expect(await storedTranscript(app, threadId)).toEqual(["one", "kept", "four", "new"]);
});

test("compaction keeps the instructions and the user's words, and drops old output", async () => {
  const replies = [runCommand("echo OUT-$((40+2))"), say("done"), say("SUMMARY"), say("ok")];
  const first = await startApp({ replies, files: { "AGENTS.md": "RULE" } });
  const threadId = await first.startThread();
  await first.runTurn(threadId, "<b>TASK</b>");
  await first.request("thread/compact/start", { threadId });
  expect((await first.finishTurnAt(1)).items).toMatchObject([{ type: "contextCompaction" }]);
  const app = await first.restart();
  await app.request("thread/resume", { threadId });
  await app.runTurn(threadId, "next");
  expect(app.model.requests[3]?.text.match(/RULE|TASK|OUT-42|SUMMARY/g)).toEqual(["RULE", "TASK", "SUMMARY"]);
  expect(await storedTranscript(app, threadId)).toEqual(["<b>TASK</b>", "done", "next", "ok"]);
});

test("a compaction that overflows tries with less, and one that fails changes nothing", async () => {
  const overflow = httpError(400, "too long", { code: "context_length_exceeded" });
  const app = await startApp({ replies: [say("ORIGINAL"), overflow, overflow, say(""), say("ok")] });
  const threadId = await app.startThread();
  await app.runTurn(threadId, "one");
  await app.request("thread/compact/start", { threadId });
  expect((await app.finishTurnAt(1)).error?.message).toMatch(/no summary/);
  expect(app.model.requests[3]!.text.length).toBeLessThan(app.model.requests[2]!.text.length);
  await app.runTurn(threadId, "two");
  expect(app.model.requests[4]?.text).toContain("ORIGINAL");
});

test("a message sent during a compaction is answered after it", async () => {
  const app = await startApp({ replies: [say("one"), say("SUMMARY"), say("two")] });
  const threadId = await app.startThread();
  await app.runTurn(threadId, "first");
  void app.request("thread/compact/start", { threadId });
  const turn = await app.runTurn(threadId, "second");
  expect([itemsOf(turn, "contextCompaction").length, turn.reply]).toEqual([1, "two"]);
});

test("injected items reach the model", async () => {
  const app = await startApp({ replies: [say("ok")] });
  const threadId = await app.startThread();
  await app.request("thread/inject_items", { threadId, items: [textMessage("assistant", "INJECTED")] });
  await app.runTurn(threadId, "go");
  expect(app.model.requests[0]?.text).toContain("INJECTED");
});
