import { rawEvent, say, scriptedModel, searchWeb, think, tool, user } from "@codex/testkit";
import { expect, test } from "vitest";
import { askOnce } from "./support.ts";

async function bodyFor(changes) {
  const model = await scriptedModel([say("ok")]);
  await askOnce(model.url, {}, changes);
  return model.requests[0].body;
}

const replyTo = async (...events) => askOnce((await scriptedModel([events.map(rawEvent)])).url);

test("a request carries each setting", async () => {
  const schema = { type: "object" };
  const body = await bodyFor({
    tools: [tool("a"), tool("patch", { grammar: "G" })],
    webSearch: { mode: "live" },
    reasoning: { effort: "high", summary: "auto" },
    verbosity: "low",
    serviceTier: "flex",
    outputSchema: schema,
  });
  expect(body).toMatchObject({
    tools: [
      { type: "function", name: "a" },
      { type: "custom", name: "patch", format: { syntax: "lark", definition: "G" } },
      { type: "web_search", external_web_access: true },
    ],
    parallel_tool_calls: true,
    reasoning: { effort: "high", summary: "auto" },
    include: ["reasoning.encrypted_content"],
    text: { verbosity: "low", format: { type: "json_schema", strict: true, schema } },
    service_tier: "flex",
    prompt_cache_key: "thread",
    store: false,
  });
});

test("a request leaves out what is empty, and reasoning for a model that refuses it", async () => {
  const body = await bodyFor({ model: "gpt-4.1", instructions: "", reasoning: { effort: "high" } });
  expect(Object.keys(body).toSorted()).toEqual(["input", "model", "prompt_cache_key", "store", "stream"]);
});

test("items go back without their ids, with their phase and encrypted reasoning", async () => {
  const model = await scriptedModel([[think("hm"), searchWeb("cats"), say("so", { phase: "commentary" })]]);
  const { items } = await askOnce(model.url);
  expect((await bodyFor({ input: items })).input).toEqual([
    { type: "reasoning", summary: [{ type: "summary_text", text: "hm" }], encrypted_content: "aG0=" },
    { type: "web_search_call", status: "completed", action: { type: "search", query: "cats" } },
    { type: "message", role: "assistant", phase: "commentary", content: [{ type: "output_text", text: "so" }] },
  ]);
});

test("reasoning that came over Chat is not sent to a Responses server", async () => {
  const model = await scriptedModel([think("hm")]);
  const { items } = await askOnce(model.url, { wire_api: "chat" });
  expect(items).toHaveLength(1);
  expect((await bodyFor({ input: [user("hi"), ...items] })).input).toEqual([user("hi")]);
});

test("deltas and items that have no id still belong together", async () => {
  const { events, items } = await replyTo(
    { type: "response.output_text.delta", delta: "no" },
    { type: "response.output_item.done", item: { type: "message", content: [{ type: "refusal", refusal: "no" }] } },
  );
  expect(items).toMatchObject([{ id: events[0].id, role: "assistant", content: [{ text: "no" }] }]);
});

test.each([true, false])("an item whose id changes as it streams stays one item (announced: %s)", async (announced) => {
  const message = (id, text) => ({ type: "message", id, role: "assistant", content: [{ type: "output_text", text }] });
  const streamed = (n, text) => [
    ...(announced ? [{ type: "response.output_item.added", item: message(`a${n}`, "") }] : []),
    ...[...text].map((delta) => ({ type: "response.output_text.delta", item_id: announced ? delta : `b${n}`, delta })),
    { type: "response.output_item.done", item: message(`c${n}`, text) },
  ];
  const { events, items } = await replyTo(...streamed(1, "hi"), ...streamed(2, "you"));
  const textOf = ({ id }) => events.flatMap((event) => (event.id === id ? event.delta : [])).join("");
  expect(items.map(textOf)).toEqual(["hi", "you"]);
});

test("items that come only with the last event are taken from there", async () => {
  const output = [{ type: "message", role: "assistant", content: [{ type: "output_text", text: "late" }] }];
  expect((await replyTo({ type: "response.completed", response: { output } })).messages).toEqual(["late"]);
});

test("an unknown event is skipped, and an unknown item is reported", async () => {
  const reply = await replyTo({ type: "response.novelty" }, { type: "response.output_item.done", item: { type: "x" } });
  expect(reply.notices).toEqual(['Skipped a "x" item that could not be read.']);
  expect(reply.last.type).toBe("completed");
});

test("an incomplete response fails, and is not one to retry", async () => {
  const response = { incomplete_details: { reason: "max_output_tokens" } };
  const { error } = await replyTo({ type: "response.incomplete", response });
  expect(error.message).toContain("cut off (max_output_tokens)");
  expect(error.details.retry).toBeUndefined();
});

test.each([
  [{ code: "context_length_exceeded", message: "Too long" }, { info: "contextWindowExceeded" }],
  [{ code: "invalid_prompt", message: "No" }, { info: "badRequest" }],
  [
    { code: "rate_limit_exceeded", message: "Please try again in 1.5s." },
    { info: "rateLimitExceeded", retry: "stream", retryAfterMs: 1500 },
  ],
  [null, { info: "internalServerError", retry: "stream" }],
])("a response that failed with %j", async (cause, details) => {
  const { error } = await replyTo({ type: "response.failed", response: { error: cause } });
  expect({ ...error.details, mayLast: undefined }).toEqual({ ...details, reason: cause?.message ?? "no reason given" });
  expect(error.message).toContain(cause?.message ?? "no reason given");
});
