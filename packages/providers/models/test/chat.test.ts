import { textMessage } from "@codex/protocol";
import {
  callTool,
  httpError,
  rawEvent,
  rawServer,
  result,
  say,
  scriptedModel,
  think,
  usage,
  user,
} from "@codex/testkit";
import { expect, test } from "vitest";
import { askOnce, open, providerAt } from "./support.ts";

const CHAT = { wire_api: "chat" };
const image = { type: "input_image", image_url: "data:image/png;base64,AAAA" };
const call = (id) => ({ type: "function_call", call_id: id, name: "f", arguments: "{}" });
const fragment = (part) => rawEvent({ choices: [{ delta: { tool_calls: [part] } }] });
const roles = ({ body }) => body.messages.map((message) => message.role);

async function requestFor(changes) {
  const model = await scriptedModel([say("ok")]);
  await askOnce(model.url, CHAT, changes);
  return model.requests[0];
}

const replyTo = async (steps, changes = {}) => askOnce((await scriptedModel([steps])).url, CHAT, changes);

test("leading notes are system messages, and later ones are user text", async () => {
  const input = [textMessage("developer", "rules"), user("hi"), textMessage("assistant", "yes")];
  const request = await requestFor({ input: [...input, textMessage("developer", "the folder changed")] });
  expect(roles(request)).toEqual(["system", "system", "user", "assistant", "user"]);
});

test.each([
  [400, "System message must be at the beginning."],
  [500, "Conversation roles must alternate user/assistant/user/assistant/..."],
])("a strict chat template gets one system message and roles in turn: %d %s", async (status, message) => {
  const model = await scriptedModel((request) =>
    roles(request).join() === "system,user" ? say("ok") : httpError(status, message),
  );
  const { ask } = await open(providerAt(model.url, CHAT));
  const input = [textMessage("developer", "rules"), user("where"), user("hi")];
  expect((await ask({ input })).messages).toEqual(["ok"]);
  await ask({ input });
  expect(model.requests).toHaveLength(3);
  expect(model.requests[2].text).toBe("Be brief.\n\nrules\nwhere\n\nhi");
});

test("a message with an image is merged for a strict chat template too", async () => {
  const model = await scriptedModel((request) =>
    roles(request).join() === "system,user" ? say("ok") : httpError(400, "Conversation roles must alternate"),
  );
  const withImage = { ...user("look"), content: [...user("look").content, image] };
  expect((await askOnce(model.url, CHAT, { input: [user("where"), withImage, user("and")] })).messages).toEqual(["ok"]);
  const parts = model.requests[1].body.messages[1].content;
  expect(parts.map((part) => part.text ?? part.type)).toEqual(["where", "look", "image_url", "and"]);
});

test("a server that refuses even one system message is not sent the same request again", async () => {
  const model = await scriptedModel(() => httpError(400, "System role not supported"));
  expect((await askOnce(model.url, CHAT)).error.message).toContain("System role not supported");
  expect(model.requests).toHaveLength(1);
});

test("reasoning goes back with the call that it led to", async () => {
  const { items, calls } = await replyTo([think("why"), say("looking"), callTool("f", {}, { id: "c" })]);
  const { body } = await requestFor({ input: [user("hi"), ...items, result(calls[0], "seen")] });
  expect(body.messages.slice(2)).toEqual([
    {
      role: "assistant",
      content: "looking",
      reasoning_content: "why",
      tool_calls: [{ id: "c", type: "function", function: { name: "f", arguments: "{}" } }],
    },
    { role: "tool", tool_call_id: "c", content: "seen" },
  ]);
});

test("an image in a result follows all the results of that reply", async () => {
  const input = [user("hi"), call("a"), call("b"), result(call("a"), [image]), result(call("b"), "text")];
  const request = await requestFor({ input });
  expect(roles(request)).toEqual(["system", "user", "assistant", "tool", "tool", "user"]);
  expect(request.body.messages.at(-1).content[1]).toEqual({ type: "image_url", image_url: { url: image.image_url } });
});

test("a freeform call from another wire goes back as a function call", async () => {
  const patch = { type: "custom_tool_call", call_id: "p", name: "apply_patch", input: "PATCH" };
  const request = await requestFor({ input: [user("hi"), patch, result(patch, "done")] });
  expect(request.text).toBe('Be brief.\nhi\n{"input":"PATCH"}\ndone');
});

test("a request carries the schema and the effort", async () => {
  const { body } = await requestFor({ outputSchema: { type: "object" }, reasoning: { effort: "low" } });
  expect(body).toMatchObject({
    response_format: { json_schema: { schema: { type: "object" } } },
    reasoning_effort: "low",
    stream_options: { include_usage: true },
  });
});

test("calls count even when the reply ends with `stop`, and their arguments may be an object", async () => {
  const { calls } = await replyTo([fragment({ function: { name: "f", arguments: { a: 1 } } })]);
  expect(calls).toMatchObject([{ name: "f", arguments: '{"a":1}', call_id: expect.stringMatching(/^call_\w+$/) }]);
});

test("a last fragment that repeats the id and name is no second call", async () => {
  const piece = (text) => fragment({ index: 0, id: "c", function: { name: "f", arguments: text } });
  expect((await replyTo([piece("{"), piece("}"), piece("")])).calls).toEqual([call("c")]);
});

test("an id that the history already has is replaced", async () => {
  const input = [user("hi"), call("0"), result(call("0"), "seen")];
  expect((await replyTo([callTool("f", {}, { id: "0" })], { input })).calls[0].call_id).toMatch(/^call_/);
});

test("a reply that ran out of tokens fails", async () => {
  const chunk = { choices: [{ delta: { content: "so" }, finish_reason: "length" }] };
  const url = await rawServer((_request, response) => response.end(`data: ${JSON.stringify(chunk)}\n\n`));
  expect((await askOnce(url, CHAT)).error.message).toContain("cut off (length)");
});

test("warns once that the server may have cut the prompt", async () => {
  const model = await scriptedModel([8000, 2050, 2050].map((input) => [say("ok"), usage({ input })]));
  const { ask } = await open(providerAt(model.url, CHAT));
  const input = [user("The quick brown fox jumps over the lazy dog. ".repeat(800))];
  expect((await ask({ input })).notices).toEqual([]);
  expect((await ask({ input })).notices).toEqual([expect.stringMatching(/only 2050 tokens.*may have cut/)]);
  expect((await ask({ input })).notices).toEqual([]);
});

test("images and padding are no sign of a cut prompt", async () => {
  const photo = { type: "input_image", image_url: `data:image/png;base64,${"QUJD".repeat(50_000)}` };
  const input = [
    { type: "message", role: "user", content: [photo] },
    user(`${" ".repeat(60)}----------\n`.repeat(600)),
  ];
  expect((await replyTo([say("ok"), usage({ input: 2050 })], { input })).notices).toEqual([]);
});

async function replyToChunks(...chunks) {
  const events = [...chunks.map((chunk) => JSON.stringify(chunk)), "[DONE]"].map((data) => `data: ${data}\n\n`);
  return askOnce(await rawServer((_request, response) => response.end(events.join(""))), CHAT);
}

test.each(["error", "abort", "insufficient_system_resource", "function_call_filter: MALFORMED_FUNCTION_CALL"])(
  "a reply that ends with %s is asked for again",
  async (finish_reason) => {
    const delta = { content: "so", tool_calls: [{ function: { name: "f" } }] };
    const { error, items } = await replyToChunks({ choices: [{ delta, finish_reason }] });
    expect([error?.details.retry, items]).toEqual(["stream", []]);
    expect(error.message).toContain(finish_reason);
  },
);

test("a content filter that names its reason is no answer", async () => {
  const { error } = await replyToChunks({ choices: [{ delta: {}, finish_reason: "content_filter: RECITATION" }] });
  expect(error?.message).toContain("refused to answer: content_filter: RECITATION");
});

test("thinking that is counted only in the total is output too", async () => {
  const counts = { prompt_tokens: 100, completion_tokens: 10, total_tokens: 610 };
  const { last } = await replyToChunks({
    choices: [{ delta: { content: "a" }, finish_reason: "stop" }],
    usage: counts,
  });
  expect(last.usage).toMatchObject({ inputTokens: 100, outputTokens: 510 });
});

const refusedWith = async (status, error) =>
  (
    await askOnce(
      await rawServer((_request, response) => response.writeHead(status).end(JSON.stringify({ error }))),
      CHAT,
    )
  ).error;

test("a gateway's error says what the provider behind it said", async () => {
  const wrapped = (raw) => refusedWith(400, { message: "Provider returned error", code: 400, metadata: { raw } });
  const overflow = JSON.stringify({ error: { message: "prompt is too long: 210000 tokens > 200000 maximum" } });
  expect((await wrapped(overflow)).details).toMatchObject({ info: "contextWindowExceeded", contextWindow: 200_000 });
  expect((await wrapped("Could not process image")).message).toContain("Could not process image");
});

test.each([
  ["The decoder prompt (length 9000) is longer than the maximum model length of 8192.", 8192],
  ["You passed 9000 input tokens. However, the model's context length is only 8192 tokens.", 8192],
  ["This model's maximum prompt length is 131072 but the request contains 537812 tokens.", 131_072],
  ["The number of tokens to keep from the initial prompt is greater than the context length", undefined],
  ["Please reduce the length of the messages or completion.", undefined],
  ["Input is too long for requested model.", undefined],
])("an overflow: %s", async (message, contextWindow) => {
  expect((await refusedWith(400, { message })).details).toMatchObject({ info: "contextWindowExceeded", contextWindow });
});

test("Gemini's wait is in its message", async () => {
  const { details } = await refusedWith(429, { code: 429, message: "Quota exceeded.\nPlease retry in 34.5s." });
  expect(details.retryAfterMs).toBe(34_500);
});
