import { textInput } from "@codex/protocol";
import {
  callTool,
  gate,
  isRunning,
  itemsOf,
  runCommand,
  say,
  searchWeb,
  stall,
  startApp,
  think,
  transcript,
  until,
  usage,
  waitFor,
} from "@codex/testkit";
import { expect, test } from "vitest";

test("a turn announces each item before its deltas, and the deltas add up", async () => {
  const app = await startApp({ replies: [[think("Weigh it."), say("Grüße, 世界", { chunk: 2 })]] });
  const turn = await app.ask("hello");
  const order = app.heard.map(({ method, params }) => ("item" in params ? `${method} ${params.item.type}` : method));
  expect([...new Set(order)].filter((name) => /^(turn|item)/.test(name))).toEqual([
    "turn/started",
    "item/started userMessage",
    "item/completed userMessage",
    "item/started reasoning",
    "item/reasoning/summaryPartAdded",
    "item/reasoning/summaryTextDelta",
    "item/completed reasoning",
    "item/started agentMessage",
    "item/agentMessage/delta",
    "item/completed agentMessage",
    "turn/completed",
  ]);
  const deltas = app.seen("item/agentMessage/delta").map(({ delta }) => delta);
  expect([deltas.join(""), turn.reply]).toEqual(["Grüße, 世界", "Grüße, 世界"]);
  expect(app.seen("thread/status/changed").map(({ status }) => status.type)).toEqual(["active", "idle"]);
});

test("a burst of deltas arrives whole, each with its own message", async () => {
  const texts = ["first", "second"].map((name) =>
    Array.from({ length: 2000 }, (_, n) => `${name} ${n} "世界" \\ $1\n\n`).join(""),
  );
  const app = await startApp({ replies: [texts.map((text) => say(text, { chunk: 5 }))] });
  await app.ask("go");
  const streamed = new Map();
  for (const { itemId, delta } of app.seen("item/agentMessage/delta")) {
    streamed.set(itemId, (streamed.get(itemId) ?? "") + delta);
  }
  expect([...streamed.values()]).toEqual(texts);
});

test("usage is given for the last request and for the thread", async () => {
  const app = await startApp({
    replies: [
      [runCommand("true"), usage({ input: 100, output: 10 })],
      [say("ok"), usage({ input: 130, output: 5, cached: 100 })],
    ],
  });
  await app.ask("go");
  expect(app.seen("thread/tokenUsage/updated").at(-1)?.tokenUsage).toMatchObject({
    last: { inputTokens: 130, cachedInputTokens: 100 },
    total: { inputTokens: 230, outputTokens: 15, totalTokens: 245 },
    modelContextWindow: 272_000,
  });
});

test("plans and hosted searches reach the client", async () => {
  const plan = callTool("update_plan", { plan: [{ step: "Look", status: "in_progress" }] });
  const app = await startApp({ replies: [[searchWeb("zod docs"), plan], say("ok")] });
  const turn = await app.ask("go");
  expect(itemsOf(turn, "webSearch")).toMatchObject([{ query: "zod docs" }]);
  expect(app.seen("turn/plan/updated")).toMatchObject([{ plan: [{ step: "Look", status: "inProgress" }] }]);
});

test("messages that arrive during a turn join it", async () => {
  const held = gate();
  const app = await startApp({ replies: [[waitFor(held.opened), say("one")], say("two")] });
  const threadId = await app.startThread();
  const turn = await app.startTurn(threadId, "first");
  await app.model.request(0);
  await app.request("turn/steer", { threadId, expectedTurnId: turn.turnId, input: [textInput("second")] });
  expect(await app.startTurn(threadId, "third")).toEqual(turn);
  held.open();
  expect(transcript([await app.finish(turn)])).toEqual(["first", "one", "second", "third", "two"]);
  const late = app.request("turn/steer", { threadId, expectedTurnId: turn.turnId, input: [textInput("late")] });
  await expect(late).rejects.toThrow(/no active turn/);
});

test("a message sent straight after an interrupt starts the next turn", async () => {
  const app = await startApp({ replies: [stall(), say("back")] });
  const threadId = await app.startThread();
  const first = await app.startTurn(threadId, "first");
  await app.model.request(0);
  void app.request("turn/interrupt", first);
  const second = await app.runTurn(threadId, "second");
  expect([(await app.finish(first)).status, second.reply]).toEqual(["interrupted", "back"]);
  expect(app.model.requests[1]?.text).toMatch(/first[^]*<turn_aborted>[^]*second/);
});

test("an interrupt ends the running command, keeps its output and answers the calls after it", async () => {
  const calls = [runCommand("echo begun; echo $$ > pid; sleep 600 | cat"), runCommand("touch never")];
  const app = await startApp({ replies: [calls, say("back")] });
  const threadId = await app.startThread();
  const turn = await app.startTurn(threadId, "go");
  const pid = await until(() => app.project.read("pid"), "the command");
  await app.request("turn/interrupt", turn);
  const ended = await app.finish(turn);
  expect([ended.status, isRunning(pid), app.project.read("never")]).toEqual(["interrupted", false, null]);
  expect(itemsOf(ended, "commandExecution")).toMatchObject([{ status: "failed", aggregatedOutput: "begun\n" }]);
  await app.runTurn(threadId, "again");
  expect(app.model.requests[1]?.toolResults).toEqual([
    expect.stringContaining("begun"),
    expect.stringContaining("aborted"),
  ]);
});

test("a command outlives its turn, and ends with the server", async () => {
  const app = await startApp({
    replies: [runCommand("echo $$ > pid; exec sleep 600", { yield_time_ms: 250 }), say("started")],
  });
  await app.ask("serve");
  const pid = await until(() => app.project.read("pid"), "the command");
  expect(isRunning(pid)).toBe(true);
  await app.client.close();
  expect(isRunning(pid)).toBe(false);
});

test("settings given with a turn stay, and an output schema does not", async () => {
  const app = await startApp({ replies: [say("{}"), say("text")], files: { "sub/keep": "" } });
  const threadId = await app.startThread();
  const overrides = { model: "gpt-5.4", effort: "high", summary: "concise", serviceTier: "flex", cwd: "sub" } as const;
  await app.runTurn(threadId, "one", { ...overrides, outputSchema: { type: "object" } });
  await app.runTurn(threadId, "two");
  const [first, second] = app.model.requests;
  expect(first?.body).toMatchObject({ text: { format: { schema: { type: "object" } } } });
  expect(second?.body).toMatchObject({
    model: "gpt-5.4",
    service_tier: "flex",
    reasoning: { effort: "high", summary: "concise" },
  });
  expect(second?.body.text).toBeUndefined();
  expect(second?.text).toContain(app.project.path("sub"));
});

test.for([
  ["a missing image", { input: [{ type: "localImage" as const, path: "gone.png" }] }, /gone\.png/],
  ["no input", { input: [] }, /empty/],
  ["too much text", { input: [textInput("x".repeat(1_100_000))] }, /longer than/],
  ["a missing folder", { cwd: "gone" }, /Cannot work in .*gone/],
] as const)("a turn with %s is refused, and nothing is stored", async ([, params, message]) => {
  const app = await startApp();
  await expect(app.startTurn(await app.startThread(), "go", params as object)).rejects.toThrow(message);
  expect(app.project.rollouts()).toEqual([]);
});
