import { runScript, say, startApp, TestApp } from "@codex/testkit";
import { expect, test } from "vitest";

test("a tool's title and output come from the server, also for a stored thread, and only with extensions", async () => {
  const app = await startApp({
    config: "code_mode.enabled = true",
    replies: [runScript("text(6 * 7);"), say("Over.")],
  });
  const threadId = await app.startThread();
  await app.runTurn(threadId, "go");
  await app.client.close();
  const displayFor = async (protocolExtensions: boolean) => {
    const reader = await TestApp.open(app.project, { capabilities: { protocolExtensions } });
    const { thread } = await reader.request("thread/read", { threadId, includeTurns: true });
    return thread.turns[0]!.items.filter((item) => item.type === "dynamicToolCall").map(({ display }) => display);
  };
  const output = expect.stringMatching(/^42\s*$/);
  expect(await displayFor(true)).toEqual([{ verb: "Ran", object: "a script", source: "text(6 * 7);", output }]);
  expect(await displayFor(false)).toEqual([undefined]);
});
