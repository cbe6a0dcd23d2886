import { once } from "node:events";
import { createServer } from "node:http";
import { textMessage, textOf } from "@codex/protocol";
import { tempFolder } from "@codex/testkit";
import { onTestFinished } from "vitest";
import { connect } from "../src/index.ts";
import { resolveProvider } from "../src/providers.ts";

export const WIRES = {
  "Responses over SSE": { wire_api: "responses" },
  "Responses over WebSocket": { wire_api: "responses", supports_websockets: true },
  "Chat Completions": { wire_api: "chat" },
};

export const user = (text) => textMessage("user", text);

export function providerAt(url, settings = {}) {
  return resolveProvider("test", { model_providers: { test: { name: "Test", base_url: url, ...settings } } }, {});
}

export function modelRequest(changes = {}) {
  return { model: "m", instructions: "Be brief.", input: [user("hi")], tools: [], cacheKey: "thread", ...changes };
}

/** A stream's events, and the views of them that tests ask about. */
export async function collect(stream, onEvent = (_event) => {}) {
  const events = [];
  for await (const event of stream) {
    events.push(event);
    onEvent(event);
  }
  const ofType = (type) => events.filter((event) => event.type === type);
  const items = ofType("item").map((event) => event.item);
  return {
    events,
    items,
    last: events.at(-1),
    error: events.at(-1).error,
    calls: items.filter((item) => item.type.endsWith("_call")),
    messages: items.filter((item) => item.type === "message").map((item) => textOf(item.content)),
    streamed: ofType("textDelta")
      .map((event) => event.delta)
      .join(""),
    notices: ofType("notice").map((event) => event.message),
    progress: ofType("progress"),
  };
}

/** A connection that is closed when the test ends. `ask` makes one request over it. */
export async function open(provider, { env = {}, codexHome = tempFolder(), ...options } = {}) {
  const connection = await connect(provider, { codexHome, env, ...options });
  onTestFinished(() => connection.close());
  const ask = (changes = {}, signal = new AbortController().signal, onEvent = (_event) => {}) =>
    collect(connection.stream(modelRequest(changes), signal), onEvent);
  return { connection, ask };
}

export async function askOnce(url, settings = {}, changes = {}, options = {}) {
  return (await open(providerAt(url, settings), options)).ask(changes);
}

export const tool = (name, extra = {}) => ({
  name,
  description: `The ${name} tool.`,
  parameters: { type: "object", properties: {} },
  ...extra,
});

export const result = (call, output) => ({ type: `${call.type}_output`, call_id: call.call_id, output });

/** Starts `server` on loopback until the test ends, and returns its origin. */
export async function listen(server) {
  const sockets = [];
  server.on("connection", (socket) => sockets.push(socket.on("error", () => {})));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return `http://127.0.0.1:${server.address().port}`;
}

/** A server for replies that the scripted model is too well behaved to give. */
export const rawServer = (handler) => listen(createServer(handler));

/** An origin at which every connection is cut at once. */
export const deadServer = () => listen(createServer().on("connection", (socket) => socket.destroy()));
