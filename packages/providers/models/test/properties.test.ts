import { Readable } from "node:stream";
import { collect } from "@codex/testkit";
import fc from "fast-check";
import { expect, test } from "vitest";
import { ChatDecoder } from "../src/chat/decoder.ts";
import { decode } from "../src/decoding.ts";
import { resolveEndpoint } from "../src/endpoint.ts";
import { readEvents } from "../src/http/event-stream.ts";
import { ResponsesDecoder } from "../src/responses/decoder.ts";
import { providerAt } from "./support.ts";

const RUNS = { seed: 20_240_607, numRuns: 200 };
const endpoint = resolveEndpoint(providerAt("http://127.0.0.1/v1"), "x", { codexHome: "", env: {} });
const anyText = fc.string({ unit: "grapheme", minLength: 1 });
const sizes = fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 1 });

/** Cuts a string, buffer or array into pieces whose lengths go round `lengths`. */
function cut(whole, lengths) {
  const pieces = [];
  for (let start = 0; start < whole.length; start += pieces.at(-1).length) {
    pieces.push(whole.slice(start, start + lengths[pieces.length % lengths.length]));
  }
  return pieces;
}

const decodeAll = (decoder, data, lengths = [1]) => collect(decode(Readable.from(cut(data, lengths)), decoder));
const chunk = (delta) => JSON.stringify({ choices: [{ delta }] });

test("server-sent events read the same however they are spelled and wherever their bytes are cut", async () => {
  const spelling = fc.record({
    bom: fc.constantFrom("", "\uFEFF"),
    newline: fc.constantFrom("\n", "\r\n", "\r"),
    extra: fc.constantFrom("", ": ping", "event: x", "id: 1"),
    endsWell: fc.boolean(),
  });
  const events = fc.array(fc.array(anyText, { minLength: 1, maxLength: 3 }), { maxLength: 5 });
  const property = fc.asyncProperty(events, spelling, sizes, async (sent, style, lengths) => {
    const blocks = sent.map((lines) => [...lines.map((line) => `data: ${line}`), style.extra].filter(Boolean));
    const text = blocks.map((lines) => lines.join(style.newline)).join(style.newline.repeat(2));
    const bytes = Buffer.from(style.bom + text + style.newline.repeat(style.endsWell ? 2 : 0));
    const reply = { contentType: "", chunks: Readable.from(cut(bytes, lengths)) };
    const received = [];
    for await (const batch of readEvents(reply, endpoint)) received.push(...batch);
    expect(received).toEqual(sent.map((lines) => lines.join("\n")));
  });
  await fc.assert(property, RUNS);
});

/** What servers put on a call's first fragment, and on the later ones. */
const DIALECTS = {
  standard: (index, name) => [{ index, id: `id${index}`, name }, { index }],
  noIndex: (index, name) => [{ id: `id${index}`, name }, {}],
  noId: (index, name) => [{ index, name }, { index }],
  neither: (_index, name) => [{ name }, {}],
  alwaysIndexZero: (index, name) => [{ index: 0, id: `id${index}`, name }, { index: 0 }],
  oneIdForAll: (index, name) => [{ index, id: "id", name }, { index }],
  emptyStrings: (index, name) => [
    { index, id: `id${index}`, name },
    { index, id: "", name: "" },
  ],
  repeatsEverything: (index, name) => [0, 1].map(() => ({ index, id: `id${index}`, name })),
};

function fragmentsOf(call, index, dialect, lengths) {
  const [first, later] = DIALECTS[dialect](index, call.name);
  return ["", ...cut(call.arguments, lengths)].map((piece, position) => {
    const { name, ...rest } = position === 0 ? first : later;
    return chunk({ tool_calls: [{ ...rest, function: { name, arguments: piece } }] });
  });
}

const anyCalls = fc.array(
  fc.record({
    name: fc.constantFrom("read", "write"),
    arguments: fc.dictionary(anyText, fc.jsonValue({ maxDepth: 1 }), { maxKeys: 2 }).map((v) => JSON.stringify(v)),
  }),
  { maxLength: 4 },
);

test("Chat text and calls come out whole in every dialect, each call with an id of its own", async () => {
  const dialects = fc.constantFrom(...Object.keys(DIALECTS));
  const property = fc.asyncProperty(anyText, anyCalls, dialects, sizes, async (text, calls, dialect, lengths) => {
    const data = [
      ...cut(text, lengths).map((content) => chunk({ content })),
      ...calls.flatMap((call, index) => fragmentsOf(call, index, dialect, lengths)),
      "[DONE]",
    ];
    const reply = await decodeAll(new ChatDecoder(endpoint, new Set()), data, lengths);
    expect(reply).toMatchObject({ streamed: text, messages: [text], calls, last: { type: "completed" } });
    expect(new Set(reply.calls.map((call) => call.call_id)).size).toBe(calls.length);
  });
  await fc.assert(property, RUNS);
});

test("Chat calls whose fragments take turns are told apart by index", async () => {
  const property = fc.asyncProperty(anyCalls, sizes, async (calls, lengths) => {
    const numbered = calls.flatMap((call, index) => [...fragmentsOf(call, index, "standard", lengths).entries()]);
    const data = numbered.toSorted(([a], [b]) => a - b).map(([, fragment]) => fragment);
    expect((await decodeAll(new ChatDecoder(endpoint, new Set()), [...data, "[DONE]"])).calls).toMatchObject(calls);
  });
  await fc.assert(property, RUNS);
});

test("a Chat stream that stops early gives no call", async () => {
  const property = fc.asyncProperty(anyCalls, sizes, fc.nat(), async (calls, lengths, stop) => {
    const data = calls.flatMap((call, index) => fragmentsOf(call, index, "standard", lengths));
    const reply = await decodeAll(new ChatDecoder(endpoint, new Set()), data.slice(0, stop % (data.length + 1)));
    expect(reply).toMatchObject({ calls: [], error: { details: { retry: "stream" } } });
  });
  await fc.assert(property, RUNS);
});

test("whatever a server sends, a stream has exactly one last event", async () => {
  const value = fc.jsonValue({ maxDepth: 2 });
  const type = fc.constantFrom("error", "response.completed", "response.failed", "response.output_item.done");
  const event = fc.record({ type, item: value, response: value, error: value, choices: value }, { requiredKeys: [] });
  const data = fc.array(fc.oneof(fc.string(), event.map(JSON.stringify)), { maxLength: 4 });
  const property = fc.asyncProperty(data, fc.boolean(), async (sent, isChat) => {
    const decoder = isChat ? new ChatDecoder(endpoint, new Set()) : new ResponsesDecoder(endpoint);
    const { events, last } = await decodeAll(decoder, sent);
    expect(events.filter(({ type }) => type === "completed" || type === "failed")).toEqual([last]);
  });
  await fc.assert(property, RUNS);
});
