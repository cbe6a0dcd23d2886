import { callTool, httpError, rawEvent, runCommand, say, startApp, think, usage } from "@codex/testkit";
import { describe, expect, test } from "vitest";

const warnings = (app) => app.seen("warning").map(({ message }) => message);

describe("Claude", () => {
  test("a reply that ends with a refusal runs none of its calls, and says why", async () => {
    const stop = {
      stop_reason: "refusal",
      stop_details: { type: "refusal", category: "cyber", explanation: "It could do harm." },
    };
    const ending = [
      rawEvent({ type: "message_delta", delta: stop, usage: { output_tokens: 7 } }),
      rawEvent({ type: "message_stop" }),
    ];
    const app = await startApp({ builtIn: "anthropic", replies: [[runCommand("touch ran"), ...ending], say("Fine.")] });
    const threadId = await app.startThread();

    expect((await app.runTurn(threadId, "go")).error.message).toMatch(
      /^Anthropic refused to answer: It could do harm\./,
    );
    expect(app.project.read("ran")).toBeNull();
    expect(app.seen("thread/tokenUsage/updated")[0].tokenUsage.total.outputTokens).toBe(7);
    expect((await app.runTurn(threadId, "something else")).reply).toBe("Fine.");
  });

  test("a reply may be as long as the model allows, and three places are marked for the cache", async () => {
    const app = await startApp({ builtIn: "anthropic", replies: [runCommand("true"), say("Done.")] });
    await app.ask("go");
    const { body } = app.model.requests[1];
    expect([body.model, body.max_tokens]).toEqual(["claude-sonnet-5-5", 128_000]);
    expect(JSON.stringify(body).match(/cache_control/g)).toHaveLength(3);
  });

  test("a gateway that knows no betas gets the request without them", async () => {
    const replies = ({ headers }) =>
      headers["anthropic-beta"] ? httpError(400, "Unexpected value(s) for the `anthropic-beta` header.") : say("Done.");
    const app = await startApp({ wire: "anthropic", model: "claude-sonnet-5-5", replies });
    expect((await app.ask("go")).reply).toBe("Done.");
    expect(app.model.requests.map(({ body }) => body.thinking.block_binding !== undefined)).toEqual([true, false]);
  });

  test.each([
    ["claude-4.5-sonnet", "adaptive", "adaptive thinking is not supported on this model", "enabled"],
    [
      "team-default",
      "enabled",
      '"thinking.type.enabled" is not supported for this model. Use "thinking.type.adaptive" and "output_config.effort".',
      "adaptive",
    ],
  ])(
    "behind the name %s, a model that refuses %s thinking gets the other kind",
    async (model, refused, words, taken) => {
      const replies = ({ body }) => (body.thinking?.type === refused ? httpError(400, words) : say("Done."));
      const app = await startApp({ wire: "anthropic", model, config: 'model_reasoning_effort = "high"', replies });
      expect((await app.ask("go")).reply).toBe("Done.");
      expect(app.model.requests.map(({ body }) => body.thinking?.type)).toEqual([refused, taken]);
    },
  );

  test("a schema that refers to itself goes in the prompt", async () => {
    const outputSchema = { type: "object", properties: { next: { $ref: "#" } } };
    const app = await startApp({ builtIn: "anthropic", replies: [say("{}")] });
    await app.runTurn(await app.startThread(), "go", { outputSchema });
    expect(app.model.requests[0].body.output_config).toBeUndefined();
    expect(app.model.requests[0].text).toContain(JSON.stringify(outputSchema));
  });

  test("an overload is retried for longer than other faults", async () => {
    const overloaded = httpError(529, "Overloaded", { headers: { "retry-after-ms": "1" } });
    const app = await startApp({ builtIn: "anthropic", replies: [...Array(12).fill(overloaded), say("Done.")] });
    expect((await app.ask("go")).reply).toBe("Done.");
  });
});

describe("OpenAI", () => {
  test("the default model gets its instructions in the input, an effort, and the thread's id as a header", async () => {
    const app = await startApp({ builtIn: "openai", replies: [say("Done.")] });
    const threadId = await app.startThread();
    await app.runTurn(threadId, "go");
    const { body, headers } = app.model.requests[0];
    expect([body.model, body.instructions, body.reasoning.effort]).toEqual(["gpt-6.2-sol", undefined, "medium"]);
    expect(body.input.slice(0, 2).map(({ type, role }) => `${role} ${type}`)).toEqual([
      "developer additional_tools",
      "developer message",
    ]);
    expect(headers["session-id"]).toBe(threadId);
  });

  test("reasoning goes back only to the provider that wrote it", async () => {
    const app = await startApp({ replies: [[think("Hm."), say("One.")], say("Two."), say("Three.")] });
    const threadId = await app.startThread({ config: { "model_providers.other.base_url": app.model.url } });
    await app.runTurn(threadId, "one");
    await app.runTurn(threadId, "two");
    await app.runTurn(threadId, "three", { modelProvider: "other", model: "grok-4.7" });
    expect(app.model.requests.map(({ text }) => text.includes("Hm."))).toEqual([false, true, false]);
  });
});

test.each([
  ["anthropic", "claude-opus-4-6", "xhigh", (body) => body.output_config.effort, "high"],
  ["openai", "gpt-5.5", "ultra", (body) => body.reasoning.effort, "xhigh"],
  ["openai", "gpt-6.2-sol", "none", (body) => body.reasoning.effort, "low"],
  ["moonshot", "kimi-k3", "medium", (body) => body.reasoning_effort, "high"],
  ["gemini", "gemini-3.8-flash", "xhigh", (body) => body.generationConfig.thinkingConfig.thinkingLevel, "HIGH"],
  ["mistral", "mistral-small-latest", "minimal", (body) => body.reasoning_effort, "high"],
  ["mistral", "ministral-8b-latest", "high", (body) => body.reasoning_effort, undefined],
])("at %s, %s gets the effort nearest to %s", async (builtIn, model, asked, effortIn, sent) => {
  const app = await startApp({
    builtIn,
    model,
    config: `model_reasoning_effort = "${asked}"`,
    replies: [say("Done.")],
  });
  await app.ask("go");
  expect(effortIn(app.model.requests[0].body)).toBe(sent);
});

test("an effort that an unknown server refuses is made plain, then left out, and the user is told once", async () => {
  const replies = ({ body }) =>
    body.reasoning_effort ? httpError(400, "Unknown parameter: reasoning_effort") : say("Done.");
  const app = await startApp({ wire: "chat", model: "mine", config: 'model_reasoning_effort = "xhigh"', replies });
  const threadId = await app.startThread();
  await app.runTurn(threadId, "one");
  await app.runTurn(threadId, "two");
  expect(app.model.requests.map(({ body }) => body.reasoning_effort)).toEqual(["xhigh", "high", undefined, undefined]);
  expect(warnings(app)).toEqual(["mine takes no reasoning effort, so none is sent."]);
});

describe("Gemini's own API", () => {
  test("carries a turn with thinking and a signed call", async () => {
    const replies = [
      [think("Hm."), callTool("read_file", { path: "a.txt" })],
      [say("Done."), usage({ input: 90, cached: 60, output: 4 })],
    ];
    const app = await startApp({
      builtIn: "gemini",
      files: { "a.txt": "inside", "AGENTS.md": "Rule KESTREL." },
      replies,
    });
    expect((await app.ask("go")).reply).toBe("Done.");

    const { path, headers, body, toolResults } = app.model.requests[1];
    expect([path, headers["x-goog-api-key"]]).toEqual([
      "/v1/models/gemini-3.8-flash:streamGenerateContent?alt=sse",
      "test-model-key",
    ]);
    expect(body.systemInstruction.parts[0].text).toMatch(/^You are[^]*KESTREL/);
    expect(body.contents.at(-2).parts[0].thoughtSignature).toBe(btoa("signed_0"));
    expect(toolResults[0]).toContain("inside");
    expect(app.seen("thread/tokenUsage/updated").at(-1).tokenUsage.last).toMatchObject({
      inputTokens: 90,
      cachedInputTokens: 60,
    });
  });

  test.each([
    [httpError(400, "API key not valid. Please pass a valid API key."), /Check the key in TEST_MODEL_KEY/],
    [
      [runCommand("touch ran"), rawEvent({ candidates: [{ finishReason: "SAFETY" }] })],
      /Gemini refused to answer: SAFETY/,
    ],
  ])("explains a failure", async (reply, message) => {
    const app = await startApp({ builtIn: "gemini", replies: [reply] });
    expect((await app.ask("go")).error.message).toMatch(message);
    expect(app.project.read("ran")).toBeNull();
  });
});

test("Mistral's content may stream as a list of parts", async () => {
  const content = [
    { type: "thinking", thinking: [{ type: "text", text: "Hm." }] },
    { type: "text", text: "Done." },
  ];
  const app = await startApp({ builtIn: "mistral", replies: [rawEvent({ choices: [{ delta: { content } }] })] });
  expect((await app.ask("go")).items.slice(1)).toMatchObject([{ content: ["Hm."] }, { text: "Done." }]);
});

test("a table with a name and an address is a provider of the user's own, even under a preset's id", async () => {
  const app = await startApp({ replies: [say("Done.")] });
  const config = { "model_providers.deepseek": { name: "Bridge", base_url: app.model.url } };
  expect((await app.ask("go", { modelProvider: "deepseek", model: "any", config })).reply).toBe("Done.");
  expect(app.model.requests[0].path).toBe("/v1/responses");
});

test.each([
  ["in unknown words, by its figures", (used) => `Anfrage hat ${used} Einheiten, erlaubt sind 9000.`],
  ["in DashScope's words", () => "Range of input length should be [1, 9000]"],
])("an overflow is known %s", async (_, wording) => {
  const refuse = ({ body }) => httpError(400, wording(Math.round(JSON.stringify(body).length / 3.8)));
  const app = await startApp({
    wire: "chat",
    model: "mine",
    replies: [say("word ".repeat(9000)), refuse, say("Summary."), say("Done.")],
  });
  const threadId = await app.startThread();
  await app.runTurn(threadId, "one");
  expect((await app.runTurn(threadId, "two")).reply).toBe("Done.");
  expect((await app.request("thread/context/read", { threadId })).window).toBe(9000);
});
