import { rawEvent, say, startApp, usage } from "@codex/testkit";
import { expect, test } from "vitest";

const latest = (app) => app.seen("thread/tokenUsage/updated").at(-1).tokenUsage;
const chatEnding = (counts) => [
  say("Done."),
  rawEvent({ choices: [{ delta: {}, finish_reason: "stop" }], usage: counts }),
  rawEvent("[DONE]"),
];

test("the cost that a provider reports wins over the list price", async () => {
  const counts = {
    prompt_tokens: 100,
    completion_tokens: 10,
    cost: 0.75,
    prompt_tokens_details: { cache_write_tokens: 80 },
  };
  const app = await startApp({
    builtIn: "openrouter",
    model: "anthropic/claude-sonnet-5.5",
    replies: [chatEnding(counts)],
  });
  await app.ask("go");
  expect(latest(app)).toMatchObject({ costUsd: 0.75, costBasis: "reported", total: { cacheWriteInputTokens: 80 } });
});

test.each([
  [100_000, "", 0.5],
  [300_000, "", 3],
  [100_000, 'service_tier = "flex"', 0.25],
])("%i tokens are priced by their tier %s", async (input, config, cost) => {
  const app = await startApp({ model: "gpt-5.5", config, replies: [[say("Done."), usage({ input })]] });
  await app.ask("go");
  expect(latest(app)).toMatchObject({ costUsd: cost, costBasis: "estimated" });
});

test("a turn with no price leaves the known cost as a lower bound, also after a restart", async () => {
  const reply = [say("Done."), usage({ input: 25_000 })];
  const app = await startApp({ model: "gpt-5.5", replies: [reply, reply, reply] });
  const threadId = await app.startThread();
  await app.runTurn(threadId, "one");
  await app.runTurn(threadId, "two", { model: "mine" });
  expect(latest(app)).toMatchObject({
    costUsd: 0.125,
    costBasis: "partial",
    turnCostUsd: null,
    context: { isWindowGuessed: true },
  });

  const again = await app.restart();
  await again.request("thread/resume", { threadId });
  await again.runTurn(threadId, "three", { model: "gpt-5.5" });
  expect(latest(again)).toMatchObject({
    costUsd: 0.25,
    costBasis: "partial",
    turnCostUsd: 0.125,
    turnCostBasis: "estimated",
  });
  expect((await again.request("thread/usage/list", { threadId })).data.map(({ costUsd }) => costUsd)).toEqual([
    0.125,
    null,
    0.125,
  ]);
});

test("a reply with no usage is counted as such, and still fills the context and costs", async () => {
  const app = await startApp({ wire: "chat", model: "gpt-5.5", replies: [chatEnding(undefined)] });
  await app.ask("go");
  const { total, uncountedReplies, context, costUsd, costBasis } = latest(app);
  expect([total.totalTokens, uncountedReplies, context.isEstimate, costBasis]).toEqual([0, 1, true, "estimated"]);
  expect(context.used).toBeGreaterThan(500);
  expect(costUsd).toBeGreaterThan(0);
});
