// What holds on every wire.
import * as kit from "@codex/testkit";
import { setTimeout as sleep } from "node:timers/promises";
import {
  callTool,
  dropStream,
  httpError,
  rawServer,
  result,
  runCommand,
  say,
  scriptedModel,
  stall,
  think,
  tool,
  user,
} from "@codex/testkit";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { askOnce, open, providerAt, WIRES } from "./support.ts";

describe.each(Object.entries(WIRES))("%s", (_name, wire) => {
  test("streams reasoning and text, and reports usage", async () => {
    const model = await scriptedModel([
      [think("Hm."), say("Héllo 🌍", { chunk: 2 }), kit.usage({ input: 100, output: 7, cached: 60 })],
    ]);
    const reply = await askOnce(model.url, wire);
    expect(reply.streamed).toBe("Héllo 🌍");
    expect(reply.messages).toEqual(["Héllo 🌍"]);
    expect(reply.events[0]).toMatchObject({ type: "reasoningDelta", delta: "Hm.", id: reply.items[0].id });
    expect(reply.events.find((event) => event.type === "textDelta").id).toBe(reply.items[1].id);
    expect(reply.last).toMatchObject({
      type: "completed",
      usage: { inputTokens: 100, outputTokens: 7, cachedInputTokens: 60, totalTokens: 107 },
    });
    expect(model.requests).toMatchObject([
      { text: "Be brief.\nhi", transport: wire.supports_websockets ? "websocket" : "http" },
    ]);
  });

  test("carries parallel calls and their results", async () => {
    const model = await scriptedModel([[runCommand("ls"), callTool("read_file", { path: "a" })], say("done")]);
    const { ask } = await open(providerAt(model.url, wire));
    const tools = [tool("exec_command"), tool("read_file")];
    const input = [user("look")];
    const { calls } = await ask({ tools, input });
    expect(calls).toMatchObject([
      { name: "exec_command", arguments: '{"cmd":"ls"}' },
      { name: "read_file", arguments: '{"path":"a"}' },
    ]);
    await ask({ tools, input: [...input, ...calls, result(calls[0], "one"), result(calls[1], "two")] });
    expect(await model.request(1)).toMatchObject({
      toolNames: ["exec_command", "read_file"],
      toolResults: ["one", "two"],
      text: 'Be brief.\nlook\n{"cmd":"ls"}\n{"path":"a"}\none\ntwo',
    });
  });

  test("offers a freeform tool as a custom one where the wire has those, and else as a function", async () => {
    const model = await scriptedModel([kit.applyPatch("PATCH")]);
    const { calls } = await askOnce(model.url, wire, { tools: [tool("apply_patch", { grammar: "start: /.+/" })] });
    const asFunction = { type: "function_call", arguments: '{"input":"PATCH"}' };
    expect(calls).toMatchObject([wire.wire_api === "chat" ? asFunction : { type: "custom_tool_call", input: "PATCH" }]);
  });

  test("hands on broken arguments, and replays them as valid JSON", async () => {
    const model = await scriptedModel([callTool("read_file", "{"), say("sorry")]);
    const { calls } = await askOnce(model.url, wire);
    expect(calls[0].arguments).toBe("{");
    await askOnce(model.url, wire, { input: [user("hi"), calls[0], result(calls[0], "bad")] });
    expect(model.requests[1].text).toBe("Be brief.\nhi\n{}\nbad");
  });

  test("sends the key, headers and query of the provider", async () => {
    const model = await scriptedModel([say("ok")]);
    const settings = {
      ...wire,
      env_key: "KEY",
      http_headers: { "X-Fixed": "1" },
      env_http_headers: { "X-Team": "TEAM", "X-Absent": "UNSET" },
      query_params: { "api-version": "a b" },
    };
    await askOnce(`${model.url}/`, settings, {}, { env: { KEY: "secret-key", TEAM: "blue" } });
    const { headers, path } = model.requests[0];
    expect(headers).toMatchObject({ authorization: "Bearer secret-key", "x-fixed": "1", "x-team": "blue" });
    expect(headers).not.toHaveProperty("x-absent");
    expect(path).toMatch(/^\/v1\/(responses|chat\/completions)\?api-version=a%20b$/);
  });

  test("a stream that is cut fails as one to retry, and the next request works", async () => {
    const model = await scriptedModel([[say("half"), dropStream()], say("whole")]);
    const { ask } = await open(providerAt(model.url, wire));
    const cut = await ask();
    expect(cut.streamed).toBe("half");
    expect(cut.error.message).toContain("ended before it was complete");
    expect(cut.error.details.retry).toBe("stream");
    expect((await ask()).messages).toEqual(["whole"]);
  });

  test("silence past the limit fails, and names the setting", async () => {
    const model = await scriptedModel([[say("so"), stall()]]);
    const { error } = await askOnce(model.url, { ...wire, stream_idle_timeout_ms: 400 });
    expect(error.message).toMatch(/sent nothing for 0.4 s.*stream_idle_timeout_ms/);
    expect(error.details.retry).toBe("stream");
  });

  test("the limit is on silence, and not on the whole reply", async () => {
    const slowly = () => [1, 2, 3, 4, 5, 6].flatMap((step) => [kit.waitFor(sleep(step * 150)), say("x")]);
    const model = await scriptedModel([slowly]);
    expect((await askOnce(model.url, { ...wire, stream_idle_timeout_ms: 700 })).last.type).toBe("completed");
  });

  test.each([0, 2 ** 40])("a limit of %d ms does not fire at once", async (limit) => {
    const model = await scriptedModel([() => [kit.waitFor(sleep(30)), say("late")]]);
    expect((await askOnce(model.url, { ...wire, stream_idle_timeout_ms: limit })).messages).toEqual(["late"]);
  });

  test("an abort ends the stream, and the next request works", async () => {
    const model = await scriptedModel([[say("so"), stall()], say("again")]);
    const { ask } = await open(providerAt(model.url, wire));
    const turn = new AbortController();
    expect((await ask({}, turn.signal, () => turn.abort())).last).toEqual({ type: "aborted" });
    expect((await ask()).messages).toEqual(["again"]);
  });

  test("a request that is aborted beforehand is not sent", async () => {
    const model = await scriptedModel([say("first")]);
    const { ask } = await open(providerAt(model.url, wire));
    expect((await ask({}, AbortSignal.abort())).events).toEqual([{ type: "aborted" }]);
    expect((await ask()).messages).toEqual(["first"]);
  });

  test("a rate limit carries the wait that the provider asks for", async () => {
    const model = await scriptedModel([httpError(429, "Slow down", { headers: { "Retry-After": "2" } })]);
    const { error } = await askOnce(model.url, wire);
    expect(error.details).toMatchObject({ info: "rateLimitExceeded", retry: "stream", retryAfterMs: 2000 });
  });

  test("an error in the middle of a stream ends it", async () => {
    const model = await scriptedModel([[say("so"), httpError(500, "It broke")]]);
    const { error } = await askOnce(model.url, wire);
    expect(error.message).toBe("Test answered 500: It broke.");
    expect(error.details.retry).toBeDefined();
  });

  test("a refused request is not one to retry", async () => {
    const model = await scriptedModel([]);
    const { error } = await askOnce(model.url, wire);
    expect(error.message).toMatch(/answered 400: The scripted model has run out of replies/);
    expect(error.details).toEqual({ info: "badRequest", reason: expect.any(String) });
  });
});

test.for(["responses", "chat"])("the openai package adds nothing to a %s request", async (wire_api) => {
  for (const name of ["API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID", "BASE_URL"]) vi.stubEnv(`OPENAI_${name}`, "x");
  vi.stubEnv("OPENAI_CUSTOM_HEADERS", "x-extra: 1\nnot a name: 2");
  vi.stubEnv("OPENAI_LOG", "debug");
  const logged = vi.spyOn(console, "debug");
  onTestFinished(() => void vi.unstubAllEnvs());
  const requests = [];
  const origin = await rawServer(({ url, headers }, response) => {
    requests.push({ url, headers: Object.keys(headers).sort() });
    response.writeHead(500, { "x-should-retry": "true" }).end('{"error": {"message": "The backend timed out"}}');
  });
  const { error } = await askOnce(`${origin}/v1?a=1&a=b%20c`, { wire_api });
  expect(requests).toEqual([
    {
      url: `/v1/${wire_api === "chat" ? "chat/completions" : "responses"}?a=1&a=b%20c`,
      headers: ["accept", "connection", "content-length", "content-type", "host", "user-agent"],
    },
  ]);
  expect(error.message).toContain("The backend timed out");
  expect(error.details.retry).toBe("request");
  expect(logged).not.toHaveBeenCalled();
  expect(process.env.OPENAI_CUSTOM_HEADERS).toContain("x-extra");
});
