// The scripted servers fail a test on any request that their provider would refuse.
import { callTool, pngOf, say, scriptedModel, stall, startApp, think } from "@codex/testkit";
import fc from "fast-check";
import { expect, test } from "vitest";

const TARGETS = [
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
const turn = fc.record({
  kind: fc.constant("turn"),
  text,
  hasImage: fc.boolean(),
  replies: fc.array(callingReply, { maxLength: 2 }),
  last: words,
  isInterrupted: fc.boolean(),
  hasSchema: fc.constant(false),
});
const effort = fc.constantFrom("none", "minimal", "medium", "xhigh", "ultra");
const change = fc.oneof(
  fc.record({ kind: fc.constant("switch"), target: fc.constantFrom(...TARGETS), effort }),
  fc.constant({ kind: "compact" }),
);

/** One thread, and a server for each provider. They all play the next reply in `queue`. */
async function openThread([modelProvider, model]) {
  const queue = [];
  const requests = [];
  const tables = [];
  for (const provider of new Set(TARGETS.map(([each]) => each))) {
    const next = (request) => {
      requests.push(request);
      return queue.shift()?.() ?? say("Done.");
    };
    const { url } = await scriptedModel(next, { provider });
    tables.push(
      `[model_providers.${provider}]\nbase_url = "${url}"\nenv_key = "TEST_MODEL_KEY"\nsupports_websockets = false`,
    );
  }
  const app = await startApp({
    files: { "a.txt": "a\n", "a.png": pngOf(3, 3), "AGENTS.md": "Be brief." },
    config: 'model_verbosity = "low"',
    provider: tables.join("\n"),
  });
  const threadId = await app.startThread({ dynamicTools: [ODD_TOOL] });
  await app.request("thread/settings/update", { threadId, modelProvider, model });

  async function runTurn({ text: said, hasImage, replies, last, isInterrupted, hasSchema }) {
    const image = { type: "localImage", path: "a.png" };
    const input = [{ type: "text", text: `Say ${said}`, text_elements: [] }, ...(hasImage ? [image] : [])];
    const outputSchema = hasSchema ? { type: "object", properties: { n: { type: "number", minimum: 1 } } } : null;
    const interrupt = () => {
      void started.then((ref) => app.request("turn/interrupt", ref));
      return [...last, stall()];
    };
    queue.push(...replies.map((reply) => () => reply), isInterrupted ? interrupt : () => [...last, say("Done.")]);
    const started = app.startTurn(threadId, "", { input, outputSchema });
    expect((await app.finish(await started)).error).toBeNull();
  }

  async function apply(action) {
    if (action.kind === "turn") return runTurn(action);
    if (action.kind === "switch") {
      const [provider, name] = action.target;
      await app.request("thread/settings/update", {
        threadId,
        modelProvider: provider,
        model: name,
        effort: action.effort,
      });
      return;
    }
    const { turnId } = await app.request("thread/compact/start", { threadId });
    expect((await app.finish({ turnId })).error).toBeNull();
  }

  return { apply, requests };
}

const withSchema = fc.tuple(turn, fc.boolean()).map(([each, hasSchema]) => ({ ...each, hasSchema }));

test.each(TARGETS.map((target, seed) => [...target, seed]))(
  "no request is refused in a random thread that starts at %s with %s",
  async (provider, model, seed) => {
    const [actions] = fc.sample(fc.array(fc.tuple(withSchema, change), { minLength: 6, maxLength: 6 }), {
      seed,
      numRuns: 1,
    });
    const thread = await openThread([provider, model]);
    for (const action of actions.flat()) await thread.apply(action);
    expect(thread.requests.length).toBeGreaterThanOrEqual(6);
  },
);

/** What a provider caches, piece by piece. Where a message ends, and which block has the mark, does not count. */
function pieces({ body }) {
  const { input, messages, contents, max_tokens: _limit, ...settings } = body;
  const conversation = (input ?? messages ?? contents).flatMap(({ content, parts, ...rest }) => {
    const texts =
      typeof content === "string" ? content.split("\n\n").map((each) => ({ type: "text", text: each })) : content;
    const blocks = (parts ?? texts ?? [null]).flatMap((block) =>
      block?.type === "text" ? block.text.split("\n\n").map((each) => ({ type: "text", text: each })) : [block],
    );
    return blocks.map((block) => [rest, block]);
  });
  return [settings, ...conversation].map((piece) =>
    JSON.stringify(piece, (key, value) => (key === "cache_control" ? undefined : value)),
  );
}

test.each(TARGETS.map((target, seed) => [...target, seed]))(
  "each request to %s for %s starts with the one before",
  async (provider, model, seed) => {
    const turns = fc.sample(turn, { seed: 100 + seed, numRuns: 6 });
    const thread = await openThread([provider, model]);
    for (const each of turns) await thread.apply(each);
    await thread.apply({ kind: "compact" });

    const sent = thread.requests.map(pieces);
    expect(sent.length).toBeGreaterThan(6);
    for (const [index, later] of sent.slice(1).entries()) {
      // Claude's added tools stand just before the next reply, so they move on if a request got none.
      const earlier = sent[index].slice(0, sent[index].findLastIndex((piece) => !piece.includes("tool_addition")) + 1);
      expect(later.slice(0, earlier.length)).toEqual(earlier);
    }
  },
);
