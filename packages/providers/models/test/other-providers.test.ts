import { json } from "node:stream/consumers";
import {
  callTool,
  httpError,
  rawEvent,
  rawServer,
  result,
  say,
  scriptedModel,
  tempFolder,
  tool,
  user,
} from "@codex/testkit";
import { expect, test } from "vitest";
import { modelProfile } from "../src/index.ts";
import { askOnce, open, providerAt } from "./support.ts";

const ANTHROPIC = { wire_api: "anthropic" };

async function profileAt(url, settings, model, config = {}) {
  const provider = providerAt(url, settings);
  return modelProfile({ provider, model }, config, (await open(provider)).connection, {
    codexHome: tempFolder(),
    env: {},
  });
}

test.for([
  [
    httpError(400, "prompt is too long: 210000 tokens > 200000 maximum", { code: "invalid_request_error" }),
    { info: "contextWindowExceeded", contextWindow: 200_000 },
  ],
  [httpError(529, "Overloaded", { code: "overloaded_error" }), { retry: "request" }],
  [[say("so far"), httpError(529, "Overloaded", { code: "overloaded_error" })], { retry: "request", mayLast: true }],
  [httpError(429, "Slow", { code: "rate_limit_error", headers: { "retry-after": "7" } }), { retryAfterMs: 7000 }],
  [httpError(400, "Your credit balance is too low"), { info: "usageLimitExceeded" }],
  [httpError(404, "model: claude-x", { code: "not_found_error" }), { info: "modelNotFound" }],
  [rawEvent({ type: "content_block_delta", index: "one" }), { retry: "stream" }],
  [
    [rawEvent({ type: "message_delta", delta: { stop_reason: "refusal" } }), rawEvent({ type: "message_stop" })],
    { info: "other" },
  ],
])("Anthropic's failure %#", async ([reply, details]) => {
  expect((await askOnce((await scriptedModel([reply])).url, ANTHROPIC)).error.details).toMatchObject(details);
});

test("an older Claude thinks within a budget, and only when asked", async () => {
  const model = await scriptedModel([say("a"), say("b")]);
  await askOnce(model.url, ANTHROPIC, {
    model: "claude-haiku-4-5",
    reasoning: { effort: "medium" },
    replyTokens: 32_000,
  });
  await askOnce(model.url, ANTHROPIC, { model: "claude-haiku-4-5" });
  expect(model.requests.map(({ body }) => body.thinking)).toEqual([
    { type: "enabled", budget_tokens: 8192 },
    undefined,
  ]);
});

test("Gemini gets its call's signature back, and no one else does", async () => {
  const extra_content = { google: { thought_signature: "SIGNED" } };
  const chunk = {
    choices: [{ delta: { tool_calls: [{ id: "c", function: { name: "t", arguments: "{}" }, extra_content }] } }],
  };
  const model = await scriptedModel([rawEvent(chunk), say("a"), say("b"), say("c")]);
  const [call] = (await askOnce(model.url, { wire_api: "chat" })).calls;
  const input = [user("hi"), call, result(call, "ok")];
  for (const [wire_api, name] of [
    ["chat", "gemini-3"],
    ["chat", "other"],
    ["responses", "other"],
  ])
    await askOnce(model.url, { wire_api }, { input, model: name });
  expect(model.requests.slice(1).map(({ body }) => JSON.stringify(body).includes("SIGNED"))).toEqual([
    true,
    false,
    false,
  ]);
});

test("Ollama is told its window, and gets images, thinking and named results", async () => {
  const bodies = [];
  const url = await rawServer((request, response) => {
    void json(request).then((body) => {
      bodies.push(body);
      const shown = {
        capabilities: ["thinking", "vision"],
        model_info: { "general.architecture": "q", "q.context_length": 262_144 },
      };
      const calls = ["a", "b"].map((name) => ({ function: { name, arguments: { n: 1 } } }));
      const lines = [
        { message: { thinking: "hm" } },
        { message: { tool_calls: calls } },
        { done: true, prompt_eval_count: 70, eval_count: 9 },
      ];
      response.end(
        request.url === "/api/show" ? JSON.stringify(shown) : lines.map((line) => JSON.stringify(line)).join("\n"),
      );
    });
  });
  const settings = { wire_api: "ollama" };
  expect(await profileAt(url, settings, "q")).toMatchObject({
    contextWindow: 32_768,
    supportsVision: true,
    price: { input: 0 },
  });
  const { items, calls, last } = await askOnce(url, settings, { tools: [tool("a")] });
  expect([calls.map((call) => call.arguments), last.usage.totalTokens]).toEqual([['{"n":1}', '{"n":1}'], 79]);
  const picture = [{ type: "input_image", image_url: "data:image/png;base64,AAAA" }];
  const input = [user("hi"), ...items, result(calls[0], "one"), result(calls[1], picture)];
  await askOnce(url, settings, { input, contextWindow: 32_768, reasoning: { effort: "high" } });
  expect(bodies.at(-1)).toMatchObject({
    think: true,
    options: { num_ctx: 32_768 },
    messages: [
      {},
      {},
      { thinking: "hm", tool_calls: [{ function: { arguments: { n: 1 } } }, {}] },
      { tool_name: "a" },
      { tool_name: "b" },
      { images: ["AAAA"] },
    ],
  });
});

test("a server with only Chat Completions can stand where Ollama would", async () => {
  const model = await scriptedModel([callTool("t")]);
  expect((await askOnce(model.url, { wire_api: "ollama" })).calls).toHaveLength(1);
});

test("limits come from the config, the catalog, the server, or a guess", async () => {
  const data = [
    {
      id: "routed",
      context_length: 100_000,
      pricing: { prompt: "0.000002", completion: "0.00001" },
      architecture: { input_modalities: ["text"] },
    },
    { id: "vllm", max_model_len: 4096 },
  ];
  const url = await rawServer((_, response) => response.end(JSON.stringify({ data })));
  const profile = (model, config) => profileAt(url, { wire_api: "chat" }, model, config);
  expect(await profile("routed")).toMatchObject({
    contextWindow: 100_000,
    supportsVision: false,
    price: { input: 2, output: 10 },
    source: "server",
  });
  expect(await profile("vllm", { models: { vllm: { context_window: 2048 } } })).toMatchObject({
    contextWindow: 2048,
    source: "config",
  });
  expect(await profile("openai/gpt-5-mini-2025-08-07")).toMatchObject({ price: { input: 0.25 }, source: "catalog" });
  expect(await profile("gpt-5.5-tuned")).toMatchObject({ contextWindow: 272_000, price: null });
  expect(await profile("unlisted")).toMatchObject({ source: "guess", price: null });
});
