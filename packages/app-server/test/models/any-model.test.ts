import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import {
  callTool,
  httpError,
  runCodex,
  runCommand,
  say,
  scriptedModel,
  stall,
  startApp,
  TestProject,
  think,
  TINY_PNG,
  usage,
} from "@codex/testkit";
import { expect, onTestFinished, test } from "vitest";

const NO_RETRIES = "request_max_retries = 0\nstream_max_retries = 0";
const provider = (id: string, url: string, wire: string) =>
  `model_providers.${id} = { base_url = "${url}", wire_api = "${wire}" }`;

test("Anthropic gets cache marks, images and its own signed thinking, and its cached tokens are priced", async () => {
  const replies = [
    [think("Look."), callTool("view_image", { path: "a.png" }), runCommand("echo hi")],
    [say("done"), usage({ input: 1_000_000, cached: 900_000, output: 1000 })],
  ];
  const app = await startApp({
    replies,
    wire: "anthropic",
    model: "claude-opus-4-6",
    config: 'model_reasoning_effort = "high"',
    files: { "a.png": TINY_PNG },
  });
  await app.ask("go");
  const { body, headers } = app.model.requests[1]!;
  const marked = { cache_control: { type: "ephemeral" } };
  expect([headers["x-api-key"], headers.authorization]).toEqual(["test-model-key", undefined]);
  expect(body).toMatchObject({
    max_tokens: 128_000,
    system: [{ type: "text" }, marked],
    thinking: { type: "adaptive" },
    output_config: { effort: "high" },
    messages: [
      { role: "user" },
      {
        role: "assistant",
        content: [
          { type: "thinking", thinking: "Look.", signature: expect.stringMatching(/^signed_0/) },
          { type: "tool_use" },
          { input: { cmd: "echo hi" } },
        ],
      },
      { role: "user", content: [{ content: [{}, { source: { type: "base64", media_type: "image/png" } }] }, marked] },
    ],
  });
  expect(app.seen("thread/tokenUsage/updated").at(-1)?.tokenUsage.costUsd).toBeCloseTo(0.5 + 0.45 + 0.025, 3);
});

test("a thread moves across three wires by name and alias, and compacts for a smaller window", async () => {
  const [claude, local] = [
    await scriptedModel([[think("Signed."), runCommand("true")], say("two")]),
    await scriptedModel(() => say("three")),
  ];
  const config = [
    provider("second", claude.url, "anthropic"),
    provider("third", local.url, "chat"),
    'model_aliases.tiny = "third/small"',
    "models.small = { context_window = 8000, temperature = 0.2, extra_params.top_k = 5 }",
  ];
  const first = await startApp({
    replies: [[think("Sealed."), runCommand("true")], say("word ".repeat(8000))],
    config: config.join("\n"),
  });
  const threadId = await first.startThread();
  await first.runTurn(threadId, "ask-one");
  await first.runTurn(threadId, "ask-two", { model: "second/claude-haiku-4-5" });
  expect(JSON.stringify(claude.requests[1]?.body)).not.toContain("Sealed");
  const turn = await first.runTurn(threadId, "ask-three", { model: "tiny" });
  expect(turn.items.map(({ type }) => type)).toEqual(["userMessage", "contextCompaction", "agentMessage"]);
  expect(local.requests.filter(({ text }) => text.length > 8000 * 3.6)).toEqual([]);
  expect(local.requests.at(-1)?.body).toMatchObject({ model: "small", temperature: 0.2, top_k: 5 });
  expect(await (await first.restart()).request("thread/resume", { threadId })).toMatchObject({
    modelProvider: "third",
    model: "small",
  });
});

test("on the user's own gateway, a publisher's prefix is part of the name", async () => {
  const app = await startApp();
  const chosen = (model: string) => app.request("thread/start", { cwd: app.project.cwd, model });
  expect(await chosen("anthropic/claude-x")).toMatchObject({ modelProvider: "test", model: "anthropic/claude-x" });
  expect(await chosen("test/a/b")).toMatchObject({ modelProvider: "test", model: "a/b" });
});

test("with no provider set, a key's variable chooses one, and commands do not get it", async () => {
  const project = await TestProject.create({ replies: [runCommand("env"), say("ok")] });
  project.write({ "../home/.codex/config.toml": `model_providers.anthropic.base_url = "${project.model.url}"` });
  const run = await runCodex(project, ["exec", "--yolo", "go"], { env: { ANTHROPIC_API_KEY: "anthropic-key" } });
  expect([run.stdout, project.model.requests[0]?.body.model]).toEqual(["ok\n", expect.stringMatching(/^claude-/)]);
  expect(project.model.requests[1]?.text).not.toContain("anthropic-key");
});

test("fallbacks take over one turn, in order, and never for a bad request", async () => {
  const replies = [
    httpError(503),
    httpError(404, "no", { code: "model_not_found" }),
    say("spare"),
    httpError(400, "bad"),
  ];
  const app = await startApp({ replies, config: 'fallback_models = ["gone", "spare"]', provider: NO_RETRIES });
  const threadId = await app.startThread();
  expect([(await app.runTurn(threadId, "one")).reply, (await app.runTurn(threadId, "two")).status]).toEqual([
    "spare",
    "failed",
  ]);
  expect(app.model.requests.map(({ body }) => body.model)).toEqual(["gpt-5.5", "gone", "spare", "gpt-5.5"]);
});

test("plan mode has its own model, and a model without vision gets no image", async () => {
  const app = await startApp({
    replies: [say("ok")],
    config: 'plan_model = "blind"\nmodels.blind.supports_vision = false',
    files: { "a.png": TINY_PNG },
  });
  const collaborationMode = { mode: "plan", settings: { model: "gpt-5.5" } } as const;
  await app.runTurn(await app.startThread(), "", { collaborationMode, input: [{ type: "localImage", path: "a.png" }] });
  const { body, text, toolNames } = app.model.requests[0]!;
  expect([body.model, text.includes("which you cannot see"), toolNames.includes("view_image")]).toEqual([
    "blind",
    true,
    false,
  ]);
});

test("wait_for_rate_limit goes on when a spent limit resets", async () => {
  const spent = httpError(429, "Limit reached", { code: "usage_limit_reached", headers: { "retry-after": "0" } });
  const app = await startApp({ replies: [spent, say("back")], config: "wait_for_rate_limit = true" });
  expect((await app.ask("go")).reply).toBe("back");
  expect(app.seen("error")).toMatchObject([
    { willRetry: true, error: { message: expect.stringContaining("Waiting for the limit") } },
  ]);
});

test.for([
  [["--max-steps", "3"], 3, /limit of 3 steps/],
  [["--max-cost", "$1.20"], 3, /limit of \$1\.2/],
  [["--max-cost", "1", "-m", "unpriced"], 0, /price of unpriced is unknown/],
] as const)("exec %j stops a model that never finishes", async ([flags, requests, message]) => {
  const project = await TestProject.create({
    replies: () => [callTool("list_dir", { path: "." }), usage({ input: 100_000 })],
  });
  const { status, events } = await runCodex(project, ["exec", "--json", ...flags, "go"]);
  expect([status, project.model.requests.length]).toEqual([1, requests]);
  expect(events.at(-1)).toMatchObject({
    type: "turn.failed",
    error: { message },
    turn_cost_usd: requests ? requests * 0.5 : null,
  });
});

test("--timeout ends a stalled run, and the cost adds up over a resumed thread", async () => {
  const paid = [say("ok"), usage({ input: 100_000 })];
  const project = await TestProject.create({ replies: [paid, paid, stall()] });
  await runCodex(project, ["exec", "go"]);
  expect((await runCodex(project, ["exec", "--json", "resume", "--last", "more"])).events.at(-1)).toMatchObject({
    cost_usd: 1,
    turn_cost_usd: 0.5,
  });
  expect(await runCodex(project, ["exec", "--timeout", "300ms", "go"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("limit of 0.3 s"),
  });
});

test("the fake provider replays a script, and names a bad line", async () => {
  const script =
    '\ufeff{"version":1,"calls":[{"name":"write_file","arguments":{"path":"a","content":"x"}}]}\r\n\r\n{"text":"Done."}';
  const project = await TestProject.create({
    files: { "good.jsonl": script, "bad.jsonl": '{"text":"a"}\n{"txet":"b"}' },
  });
  expect([(await runCodex(project, ["exec", "-m", "fake/good.jsonl", "go"])).stdout, project.read("a")]).toEqual([
    "Done.\n",
    "x",
  ]);
  expect((await runCodex(project, ["exec", "-m", "fake/bad.jsonl", "go"])).stderr).toMatch(
    /bad\.jsonl, line 2: .*txet/,
  );
});

test("a server that was still loading is asked for its window again after the turn that failed", async () => {
  let isLoading = true;
  const server = createServer((_request, response) => {
    if (isLoading) response.writeHead(503).end("Loading the model");
    else response.end(JSON.stringify({ data: [{ id: "own", context_length: 8192 }] }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  const settings = { base_url: url, wire_api: "chat", request_max_retries: 0, stream_max_retries: 0 };
  const app = await startApp();
  const config = { "model_providers.slow": settings };
  const threadId = await app.startThread({ model: "own", modelProvider: "slow", config });
  expect((await app.runTurn(threadId, "go")).status).toBe("failed");

  isLoading = false;
  const report = await app.request("thread/context/read", { threadId });
  expect(report).toMatchObject({ window: 8192, windowSource: "server" });
});
