import { itemsOf, say, startApp, TestApp } from "@codex/testkit";
import { expect, test } from "vitest";

test("a compaction keeps what it is told to, and its figures are stored for clients that take extensions", async () => {
  const app = await startApp({ replies: [say("word ".repeat(4000)), say("Summary.")] });
  const threadId = await app.startThread();
  await app.runTurn(threadId, "go");
  await app.request("thread/compact/start", { threadId, focus: "the KESTREL design" });
  const [item] = itemsOf(await app.finishTurnAt(1), "contextCompaction");
  expect(app.model.requests[1].text).toContain("the KESTREL design");
  expect(item.tokens!.before - item.tokens!.after).toBeGreaterThan(3000);

  const lastItems = async (reader) =>
    (await reader.request("thread/read", { threadId, includeTurns: true })).thread.turns.at(-1).items;
  expect(await lastItems(await app.restart())).toEqual([item]);
  const plain = await TestApp.open(app.project, { capabilities: {} });
  expect(await lastItems(plain)).toEqual([{ type: "contextCompaction", id: item.id }]);
});
