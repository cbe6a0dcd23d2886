// Random turns, and a thread that can take them to any provider.
import assert from "node:assert/strict";
import { callTool, pngOf, say, scriptedModel, stall, startApp, think } from "@codex/testkit";
import fc from "fast-check";

export const TARGETS = [
  ["openai", "gpt-5.5"],
  ["openai", "gpt-6.2-sol"],
  ["azure", "gpt-6.2-sol"],
  ["anthropic", "claude-sonnet-5-5"],
  ["anthropic", "claude-haiku-4-5"],
  ["bedrock", "global.anthropic.claude-sonnet-5-5"],
  ["gemini", "gemini-3.8-flash"],
  ["openrouter", "anthropic/claude-sonnet-5.5"],
  ["openrouter", "google/gemini-3.8-flash"],
  ["mistral", "mistral-large-latest"],
  ["deepseek", "deepseek-v4-pro"],
  ["groq", "openai/gpt-oss-120b"],
  ["moonshot", "kimi-k3"],
  ["minimax", "MiniMax-M3"],
];

const ODD_TOOL = {
  type: "function",
  name: "odd",
  description: "Has a schema that no provider takes.",
  inputSchema: {
    anyOf: [{ properties: { "filter[a]": { type: "array" } } }, { properties: { list: { type: "array" } } }],
  },
};

const text = fc.constantFrom("plain", " ", "half \ud83d of a pair", "\udc00", "😀");
const id = fc.constantFrom(undefined, undefined, "0", "functions.read_file:0", "x".repeat(80), "call_1|fc_1");
const call = fc
  .tuple(
    fc.constantFrom(
      ["read_file", { path: "a.txt" }],
      ["view_image", { path: "a.png" }],
      ["functions.read file", {}],
      ["n".repeat(90), {}],
      ["read_file", '{"path": "\\ud83d"}'],
      ["tool_search", { query: "monitor_start" }],
      ["tool_search", { query: "spawn_agent" }],
      ["tool_search", { query: "grep_files" }],
      ["call_tool", { name: "read_file", arguments: { path: "a.txt" } }],
    ),
    id,
  )
  .map(([[name, args], callId]) => callTool(name, args, { id: callId }));
const words = fc.array(
  fc.oneof(
    text.map(think),
    text.map((each) => say(each)),
  ),
  { maxLength: 2 },
);
const callingReply = fc.tuple(words, fc.array(call, { minLength: 1, maxLength: 3 })).map((parts) => parts.flat());
export const turn = fc.record({
  kind: fc.constant("turn"),
  text,
  hasImage: fc.boolean(),
  replies: fc.array(callingReply, { maxLength: 2 }),
  last: words,
  isInterrupted: fc.boolean(),
  hasSchema: fc.constant(false),
});

/** One thread, and a server for each provider. They all play the next reply in `#queue`. */
export class RandomThread {
  requests = [];
  app;
  threadId;
  #queue = [];

  static async open([modelProvider, model], config = "") {
    const thread = new RandomThread();
    const next = (request) => {
      thread.requests.push(request);
      return thread.#queue.shift()?.() ?? say("Done.");
    };
    const tables = [];
    for (const provider of new Set(TARGETS.map(([each]) => each))) {
      const { url } = await scriptedModel(next, { provider });
      tables.push(
        `[model_providers.${provider}]\nbase_url = "${url}"\nenv_key = "TEST_MODEL_KEY"\nsupports_websockets = false`,
      );
    }
    thread.app = await startApp({
      files: { "a.txt": "a\n", "a.png": pngOf(3, 3), "AGENTS.md": "Be brief." },
      config: `model_verbosity = "low"\n${config}`,
      provider: tables.join("\n"),
    });
    thread.threadId = await thread.app.startThread({ dynamicTools: [ODD_TOOL] });
    await thread.update({ modelProvider, model });
    return thread;
  }

  update(settings) {
    return this.app.request("thread/settings/update", { threadId: this.threadId, ...settings });
  }

  async runTurn({ text: said = "it", hasImage, replies = [], last = [], isInterrupted, hasSchema }) {
    const { app } = this;
    const image = { type: "localImage", path: "a.png" };
    const input = [{ type: "text", text: `Say ${said}`, text_elements: [] }, ...(hasImage ? [image] : [])];
    const outputSchema = hasSchema ? { type: "object", properties: { n: { type: "number", minimum: 1 } } } : null;
    const interrupt = () => {
      void started.then((ref) => app.request("turn/interrupt", ref));
      return [...last, stall()];
    };
    this.#queue.push(...replies.map((reply) => () => reply), isInterrupted ? interrupt : () => [...last, say("Done.")]);
    const started = app.startTurn(this.threadId, "", { input, outputSchema });
    assert.equal((await app.finish(await started)).error, null);
  }

  async compact() {
    const { turnId } = await this.app.request("thread/compact/start", { threadId: this.threadId });
    assert.equal((await this.app.finish({ turnId })).error, null);
  }
}
