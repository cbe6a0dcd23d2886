import { createServer } from "node:http";
import { listen, rawServer } from "@codex/testkit";
import { expect, test } from "vitest";
import { WebSocketServer } from "ws";
import { askOnce } from "./support.ts";

const WORDS = "again and ".repeat(1000);
const sse = (data) => `data: ${JSON.stringify(data)}\n\n`;
const chat = (delta) => sse({ choices: [{ delta }] });
const block = (index, content_block) => sse({ type: "content_block_start", index, content_block });
const more = (delta) => sse({ type: "content_block_delta", index: 0, delta });
const call = (n) => ({ type: "function_call", id: `i${n}`, call_id: `c${n}`, name: "f", arguments: "{}" });
const TEXT = /8 MB of text/;
const ITEMS = /10000 messages and calls/;

test.each([
  ["responses", "text", () => sse({ type: "response.output_text.delta", item_id: "m", delta: WORDS }), TEXT],
  ["responses", "reasoning", () => sse({ type: "response.reasoning_text.delta", item_id: "r", delta: WORDS }), TEXT],
  ["responses", "arguments", () => sse({ type: "response.function_call_arguments.delta", delta: WORDS }), TEXT],
  ["responses", "calls", (n) => sse({ type: "response.output_item.done", item: call(n) }), ITEMS],
  ["responses", "unfinished items", (n) => sse({ type: "response.output_item.added", item: call(n) }), ITEMS],
  ["responses", "unknown events", () => sse({ type: "other", text: WORDS }), /128 MB of events/],
  ["responses", "line", (n) => (n ? WORDS : "data: "), /32 MB in one event/],
  ["chat", "event", () => `data: ${WORDS}\n`, /32 MB in one event/],
  ["chat", "text", () => chat({ content: WORDS }), TEXT],
  ["chat", "arguments", () => chat({ tool_calls: [{ index: 0, function: { name: "f", arguments: WORDS } }] }), TEXT],
  ["chat", "calls", (index) => chat({ tool_calls: [{ index, function: { name: "f" } }] }), ITEMS],
  ["anthropic", "arguments", (n) => (n ? more({ partial_json: WORDS }) : block(0, { type: "tool_use" })), TEXT],
  ["anthropic", "blocks", (n) => block(n, { type: "tool_use" }), ITEMS],
  ["ollama", "text", () => `${JSON.stringify({ message: { content: WORDS } })}\n`, TEXT],
  ["ollama", "line", () => WORDS, /32 MB in one event/],
])("%s: endless %s is stopped, and not retried", async (wire, _, piece, reason) => {
  const url = await rawServer((request, response) => {
    if (request.url.endsWith("/show")) return void response.end("{}");
    response.writeHead(200, { "content-type": "text/event-stream" });
    let count = 0;
    const pump = () => {
      while (response.write(piece(count++)));
    };
    response.on("drain", pump);
    pump();
  });
  const { error } = await askOnce(url, { wire_api: wire });
  expect(error.message).toMatch(reason);
  expect(error.details).toEqual({ info: "other", isEndless: true });
});

test.each([
  ["text", JSON.stringify({ type: "response.output_text.delta", item_id: "m", delta: WORDS }), true, TEXT],
  ["unknown events", JSON.stringify({ type: "other", text: WORDS.repeat(10) }), true, /128 MB of events/],
  ["message", WORDS.repeat(10), false, /32 MB in one event/],
])("a WebSocket's endless %s is stopped, and not asked for over HTTP", async (_, piece, fin, reason) => {
  const server = createServer((_request, response) => response.writeHead(500).end());
  new WebSocketServer({ server }).on("connection", (socket) => {
    const pump = (error?) => error || socket.send(piece, { fin }, (fault) => setImmediate(pump, fault));
    socket.on("error", () => {}).once("message", () => pump());
  });
  const { error } = await askOnce(await listen(server), { wire_api: "responses", supports_websockets: true });
  expect(error.message).toMatch(reason);
});
