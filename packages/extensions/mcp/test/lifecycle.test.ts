import { json } from "node:stream/consumers";
import {
  callTool,
  isRunning,
  itemsOf,
  runCodex,
  say,
  serve,
  startApp,
  TestProject,
  TINY_PNG,
  until,
} from "@codex/testkit";
import { expect, test } from "vitest";
import { readSettings } from "../src/settings.ts";
import { pidLog, quirky, servers } from "./support.ts";

const warnings = (app) =>
  app
    .seen("warning")
    .map(({ message }) => message)
    .join("\n");
const required = { required: true };

test("a silent or broken server holds nothing up, and a late one's tools join", async () => {
  const config = servers({
    silent: quirky({ silent: true }, { startup_timeout_sec: 100 }),
    slow: quirky({ silent: true }, { startup_timeout_sec: 0.2 }),
    wrong: { command: 5 },
    late: quirky(),
  });
  const app = await startApp({
    config,
    replies: [say("one"), callTool("wait_for_mcp_server", { server: "late" }), say("two")],
  });
  const threadId = await app.startThread();
  expect((await app.runTurn(threadId, "go")).reply).toBe("one");
  expect(warnings(app)).toMatch(/wrong is not running.*command/);
  await app.runTurn(threadId, "go");
  expect(app.model.requests[2].toolNames).toContain("mcp__late__look");
  await until(() => /slow is not running.*startup_timeout_sec/.test(warnings(app)), "the timeout");
  const { data } = await app.request("mcpServerStatus/list", { threadId, wait: false });
  expect(data.map(({ runtimeStatus }) => runtimeStatus)).toEqual(["connected", "starting", "failed", "failed"]);
});

test("an optional server's tools are in the first request from its second start on, or with a grace period", async () => {
  const look = callTool("mcp__q__look");
  const app = await startApp({ config: servers({ q: quirky() }), replies: [say("ok"), look, say("ok")] });
  await app.ask("go", { config: { mcp_optional_startup_grace_ms: 20_000 } });
  await (await app.restart()).ask("go");
  for (const request of app.model.requests) expect(request.toolNames).toContain("mcp__q__look");
  expect(app.model.requests[2].toolResults).toEqual(["ran look"]);
});

test("a required server that fails keeps the thread from opening, in its own words", async () => {
  const q = { command: "sh", args: ["-c", "echo no licence >&2; exit 2"], ...required };
  const app = await startApp({ config: servers({ q }) });
  await expect(app.startThread()).rejects.toThrow(/required MCP server q.*status 2.*no licence/);
});

test("a server that crashes is restarted three times", async () => {
  const { log, pids } = pidLog();
  const replies = [...Array(4).fill(callTool("mcp__q__crash")), say("ok")];
  const app = await startApp({ config: servers({ q: quirky({ log }, required) }), replies });
  const items = itemsOf(await app.ask("go"), "mcpToolCall");
  expect(items.map(({ error }) => error.message)).toEqual(
    Array(4).fill(expect.stringMatching(/status 3.*out of cheese/)),
  );
  expect(pids()).toHaveLength(4);
  expect(warnings(app)).toContain("given up after 3 restarts");
  expect(app.model.requests[4].toolNames).not.toContain("mcp__q__crash");
});

test("a call times out or is interrupted, and the tool list may change", async () => {
  const replies = [callTool("mcp__q__hang"), callTool("mcp__q__grow"), say("ok"), callTool("mcp__q__hang")];
  const app = await startApp({ config: servers({ q: quirky({}, { tool_timeout_sec: 1, ...required }) }), replies });
  const threadId = await app.startThread();
  await app.runTurn(threadId, "go");
  expect(app.model.requests[1].toolResults[0]).toContain("timed out after 1 s");
  expect(app.model.requests[2].toolNames).toContain("mcp__q__grown");
  const turn = await app.startTurn(threadId, "go");
  await app.waitFor("item/started", ({ turnId, item }) => turnId === turn.turnId && item.type === "mcpToolCall");
  await app.request("turn/interrupt", turn);
  expect(itemsOf(await app.finish(turn), "mcpToolCall")[0].error.message).toContain("interrupted");
});

test("a reload and the exit end whole process trees, and a reload keeps a thread's own servers", async () => {
  const [old, kept] = [pidLog(), pidLog()];
  const app = await startApp({ config: servers({ old: quirky({ log: old.log, child: true }, required) }) });
  const threadId = await app.startThread({
    config: { mcp_servers: { own: quirky({ log: kept.log, child: true }, required) } },
  });
  await app.request("mcpServer/config/remove", { name: "old" });
  await app.request("mcpServer/config/add", { name: "added", config: quirky() });
  await app.request("config/mcpServer/reload", {});
  expect(old.pids()).toHaveLength(2);
  await until(() => !old.pids().some(isRunning), "the old server to end");
  expect(kept.pids().map(isRunning)).toEqual([true, true]);
  expect((await app.request("mcpServerStatus/list", { threadId })).data).toMatchObject([
    { name: "added", runtimeStatus: "connected" },
    { name: "own", runtimeStatus: "connected" },
  ]);
  await app.client.close();
  await until(() => !kept.pids().some(isRunning), "the other to end");
});

test.for([
  [{}, "read-only", ["change"]],
  [{}, "danger-full-access", []],
  [{ default_tools_approval_mode: "writes" }, "danger-full-access", ["change"]],
  [{ default_tools_approval_mode: "prompt", tools: { change: { approval_mode: "approve" } } }, "read-only", ["look"]],
])("with %j in %s, the user is asked about %j", async ([config, sandbox, expected]) => {
  const replies = [[callTool("mcp__q__look"), callTool("mcp__q__change")], say("ok")];
  const app = await startApp({
    config: servers({ q: quirky({}, Object.assign({ required: true }, config)) }),
    replies,
  });
  const asked = [];
  app.client.respondTo("item/commandExecution/requestApproval", ({ command }) => {
    asked.push(command);
    return { decision: "decline" };
  });
  const items = itemsOf(await app.ask("go", { sandbox, approvalPolicy: "on-request" }), "mcpToolCall");
  expect(asked).toEqual(expected.map((name) => `q.${name}()`));
  expect(items.filter(({ result }) => result === null).map(({ tool }) => tool)).toEqual(expected);
});

test("an untrusted project's server is not started", async () => {
  const { log, pids } = pidLog();
  const files = { ".codex/config.toml": servers({ q: quirky({ log }, required) }) };
  const project = await TestProject.create({ trusted: false, files, replies: () => say("ok") });
  expect((await runCodex(project, ["exec", "go"])).status).toBe(0);
  expect(pids()).toEqual([]);
  await runCodex(project, ["exec", "--trust", "go"]);
  expect(pids()).toHaveLength(1);
});

test("the administrator's list allows a server only by its name and its exact command or address", () => {
  const mcp_servers = { a: { identity: { command: "good" } }, b: { identity: { url: "https://b.example/mcp" } } };
  const read = (name, config) => readSettings(name, config, { file: "requirements.toml", mcp_servers }, "/");
  expect(read("a", { command: "good" })).toMatchObject({ enabled: true, problem: null });
  expect(read("b", { url: "https://b.example/mcp" }).enabled).toBe(true);
  for (const [name, config] of [
    ["a", { command: "bad" }],
    ["c", { command: "good" }],
    ["b", { command: "good" }],
  ]) {
    expect(read(name, config)).toMatchObject({ enabled: false, problem: expect.stringContaining("requirements.toml") });
  }
});

async function firstResult(options) {
  const config = servers({ q: quirky(options, { tool_timeout_sec: 5, ...required }) });
  const app = await startApp({ config, replies: [callTool("mcp__q__look"), say("ok")] });
  await app.ask("go");
  return app.model.requests[1];
}

test.each([
  { instructions: null, capabilities: { tools: { listChanged: null }, experimental: null } },
  { capabilities: {}, serverInfo: { name: "q" } },
])("a server with nulls, extra keys and this handshake works: %j", async (sloppy) => {
  expect((await firstResult({ sloppy })).toolResults).toEqual(["ran look"]);
});

test("the model gets an error's data, and an image that came as a data URL", async () => {
  const error = { code: -32_602, message: "Invalid", data: { field: "title" } };
  expect((await firstResult({ answer: { error } })).toolResults[0]).toContain('Invalid {"field":"title"}');
  const data = `data:image/png;base64,${TINY_PNG.toString("base64")}`;
  const { body } = await firstResult({ answer: { result: { content: [{ type: "image", data }] } } });
  expect(body.input.at(-1).output).toContainEqual({ type: "input_image", image_url: data });
});

test("a tool that is only for the server's own interface is not offered", async () => {
  const tool = (name, visibility) => ({ name, _meta: { ui: { visibility } } });
  const { toolNames } = await firstResult({ tools: [tool("look", ["model", "app"]), tool("pay", ["app"])] });
  expect(toolNames.filter((name) => name.startsWith("mcp__"))).toEqual(["mcp__q__look"]);
});

test("an HTTP server may write null and extra keys in its JSON answers", async () => {
  const results = {
    initialize: { protocolVersion: "2025-03-26", capabilities: { tools: {} }, serverInfo: { name: "h" } },
    "tools/list": { tools: [{ name: "look" }] },
    "tools/call": { content: [{ type: "text", text: "seen" }] },
  };
  const { url } = await serve(async (request, response) => {
    if (request.method !== "POST") return void response.writeHead(405).end();
    const { id, method } = await json(request);
    if (id === undefined) return void response.writeHead(202).end();
    const answer = { jsonrpc: "2.0", id, result: { ...results[method], _meta: null }, error: null, ms: 1 };
    response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(answer));
  });
  const app = await startApp({
    config: servers({ h: { url, ...required } }),
    replies: [callTool("mcp__h__look"), say("ok")],
  });
  await app.ask("go");
  expect(app.model.requests[1].toolResults).toEqual(["seen"]);
});
