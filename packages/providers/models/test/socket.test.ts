import { existsSync } from "node:fs";
import { join } from "node:path";
import {
  dropStream,
  httpError,
  result,
  runCommand,
  say,
  scriptedModel,
  tempFolder,
  think,
  tool,
  until,
  user,
} from "@codex/testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { askOnce, open, providerAt } from "./support.ts";

const SOCKET = { supports_websockets: true };
const BLOCKED_FILE = "cache/blocked-websockets.json";
const transports = (model) => model.requests.map((request) => request.transport);

/** A connection that has served one request, and the history after it. */
async function afterOneReply(laterReplies, settings = {}, options = {}) {
  const model = await scriptedModel([say("one"), ...laterReplies]);
  const { ask } = await open(providerAt(model.url, { ...SOCKET, ...settings }), options);
  const input = [user("first")];
  const { items } = await ask({ input });
  return { model, ask, history: [...input, ...items, user("second")] };
}

test("one warm socket serves a thread, and later requests hold only what is new", async () => {
  const model = await scriptedModel([[think("hm"), runCommand("ls")], say("done"), say("bye")]);
  const { connection, ask } = await open(providerAt(model.url, SOCKET));
  connection.warm();
  await until(() => model.handshakes === 1, "the handshake");
  const input = [user("look")];
  const first = await ask({ input });
  input.push(...first.items, result(first.calls[0], "a.txt"));
  input.push(...(await ask({ input })).items, user("thanks"));
  await ask({ input });

  expect(model.handshakes).toBe(1);
  expect(model.requests.map(({ body }) => [body.previous_response_id, body.input.length])).toEqual([
    [undefined, 1],
    ["resp_0", 1],
    ["resp_1", 1],
  ]);
  expect(model.requests[2].text).toBe('Be brief.\nlook\nhm\n{"cmd":"ls"}\na.txt\ndone\nthanks');
});

test.each([
  ["the tools change", (history) => ({ input: history, tools: [tool("new")] })],
  ["the model changes", (history) => ({ input: history, model: "other" })],
  ["history is rewritten", (history) => ({ input: [user("summary"), ...history.slice(1)] })],
])("all of the history is sent when %s", async (_name, change) => {
  const { model, ask, history } = await afterOneReply([say("two")]);
  await ask(change(history));
  expect(model.requests[1].body).not.toHaveProperty("previous_response_id");
  expect(model.requests[1].body.input).toHaveLength(3);
});

test("a socket that the server closed between turns is replaced in silence", async () => {
  const { model, ask, history } = await afterOneReply([say("two")]);
  model.disconnect();
  expect(await ask({ input: history })).toMatchObject({ messages: ["two"], notices: [] });
  expect(transports(model)).toEqual(["websocket", "websocket"]);
  expect(model.requests[1].body.input).toHaveLength(3);
});

test("a server that forgot the last response gets all of the history", async () => {
  const forgot = httpError(400, "Previous response with id 'x' not found.", { code: "previous_response_not_found" });
  const { model, ask, history } = await afterOneReply([forgot, say("two")]);
  expect((await ask({ input: history })).messages).toEqual(["two"]);
  expect(model.requests[2]).toMatchObject({ transport: "websocket", body: { input: { length: 3 } } });
});

test("a new key gets a new socket", async () => {
  const env = { KEY: "old" };
  const { model, ask, history } = await afterOneReply([say("two")], { env_key: "KEY" }, { env });
  env.KEY = "new";
  await ask({ input: history });
  expect(model.requests.map(({ headers }) => headers.authorization)).toEqual(["Bearer old", "Bearer new"]);
});

test.each(["refuse", "ignore"])(
  "falls back to HTTP, and remembers it, when servers %s handshakes",
  async (webSocket) => {
    const model = await scriptedModel(() => say("ok"), { webSocket });
    const codexHome = tempFolder();
    const provider = providerAt(model.url, { ...SOCKET, websocket_connect_timeout_ms: 500 });
    const { ask } = await open(provider, { codexHome });
    expect(await ask()).toMatchObject({ messages: ["ok"], notices: [expect.stringContaining("so HTTP is used")] });
    expect((await ask()).notices).toEqual([]);
    expect((await (await open(provider, { codexHome })).ask()).messages).toEqual(["ok"]);
    expect(model.handshakes).toBe(1);

    vi.setSystemTime(Date.now() + 2 * 60 * 60_000);
    onTestFinished(() => void vi.useRealTimers());
    await (await open(provider, { codexHome })).ask();
    expect(model.handshakes).toBe(2);
  },
);

test("a socket that opens and gives nothing costs no retry", async () => {
  const model = await scriptedModel([dropStream(), say("ok")]);
  expect((await askOnce(model.url, SOCKET)).messages).toEqual(["ok"]);
  expect(transports(model)).toEqual(["websocket", "http"]);
});

test("the socket is not blamed when HTTP fails too", async () => {
  const model = await scriptedModel([dropStream(), httpError(503), say("ok")]);
  const codexHome = tempFolder();
  const { ask } = await open(providerAt(model.url, SOCKET), { codexHome });
  expect((await ask()).last.type).toBe("failed");
  await ask();
  expect(transports(model)).toEqual(["websocket", "http", "websocket"]);
  expect(existsSync(join(codexHome, BLOCKED_FILE))).toBe(false);
});

test("the socket is not blamed when we close it during the handshake", async () => {
  const model = await scriptedModel([say("ok")], { webSocket: "ignore" });
  const codexHome = tempFolder();
  const { connection, ask } = await open(providerAt(model.url, SOCKET), { codexHome });
  const reply = ask();
  await until(() => model.handshakes === 1, "the handshake");
  await connection.close();
  await reply;
  expect(existsSync(join(codexHome, BLOCKED_FILE))).toBe(false);
});

test("an abort does not wait for the handshake", async () => {
  const model = await scriptedModel([], { webSocket: "ignore" });
  const { ask } = await open(providerAt(model.url, { ...SOCKET, websocket_connect_timeout_ms: 600_000 }));
  expect((await ask({}, AbortSignal.timeout(50))).events).toEqual([{ type: "aborted" }]);
});

test("a damaged record of blocked sockets is passed over", async () => {
  const model = await scriptedModel([say("ok")]);
  await askOnce(model.url, SOCKET, {}, { codexHome: tempFolder({ [BLOCKED_FILE]: "{" }) });
  expect(transports(model)).toEqual(["websocket"]);
});
