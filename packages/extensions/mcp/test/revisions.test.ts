import { spawn } from "node:child_process";
import { once } from "node:events";
import { json } from "node:stream/consumers";
import { callTool, CURRENT_MCP_SERVER, say, serve, startApp } from "@codex/testkit";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { servers } from "./support.ts";

async function currentServer(transport, ...args) {
  if (transport === "stdio") return { command: process.execPath, args: [CURRENT_MCP_SERVER, ...args] };
  const child = spawn(process.execPath, [CURRENT_MCP_SERVER, "http", ...args]);
  onTestFinished(() => void child.kill("SIGKILL"));
  const [port] = await once(child.stdout, "data");
  return { url: `http://127.0.0.1:${Number(port)}/mcp` };
}

async function start(server, replies = []) {
  const config = servers({ c: { ...server, required: true, default_tools_approval_mode: "approve" } });
  const app = await startApp({ config, replies });
  const threadId = await app.startThread({ approvalPolicy: "on-request" });
  const call = async (tool, given = {}) =>
    (await app.request("mcpServer/tool/call", { threadId, server: "c", tool, arguments: given })).content[0].text;
  const status = async () => (await app.request("mcpServerStatus/list", { threadId })).data[0];
  const hasTool = (name) => vi.waitFor(async () => expect((await status()).tools).toHaveProperty(name), 10_000);
  return { app, threadId, call, status, hasTool };
}

describe.for(["stdio", "http"])("a server that takes only revision 2026-07-28, over %s", (transport) => {
  test("has its tools, resources and prompts used, and its new tools noticed", async () => {
    const replies = [
      callTool("mcp__c__route", { region: "é west" }),
      callTool("read_mcp_resource", { server: "c", uri: "note://one" }),
      say("ok"),
    ];
    const { app, threadId, call, status, hasTool } = await start(await currentServer(transport), replies);
    await app.runTurn(threadId, "go");
    expect(app.model.requests[2].text).toMatch(/to é west[^]*noted/);
    expect(await status()).toMatchObject({
      serverInfo: { name: "current" },
      prompts: [{ name: "hello" }],
      resources: [{ uri: "note://one" }],
    });
    expect([await call("era"), await call("route", { region: "east" }), await call("grow")]).toEqual([
      "modern",
      "to east",
      "grown",
    ]);
    await hasTool("new");
  });

  test("asks the user with a form and with a page", async () => {
    const { app, call } = await start(await currentServer(transport));
    const asked = [];
    app.client.respondTo("mcpServer/elicitation/request", async (params) => {
      asked.push(params);
      return { action: "accept", content: { name: "Ada" } };
    });
    expect([await call("greet"), await call("visit")]).toEqual(["Hello, Ada", "accept"]);
    expect(asked).toMatchObject([{ message: "Who?" }, { mode: "url", elicitationId: expect.any(String) }]);
  });

  test("reports progress, and hears of an interrupt", async () => {
    const { app, threadId, call } = await start(await currentServer(transport), [callTool("mcp__c__wait")]);
    const turn = await app.startTurn(threadId, "go");
    await app.waitFor("item/mcpToolCall/progress", ({ message }) => message === "waiting");
    await app.request("turn/interrupt", turn);
    await vi.waitFor(async () => expect(await call("waits")).toBe("cancelled"), 10_000);
  });
});

test("broken streams fail their call at once, and changes are noticed again", async () => {
  const { call, hasTool } = await start(await currentServer("http"));
  await expect(call("drop")).rejects.toThrow("ended before the answer");
  await call("grow");
  await hasTool("new");
});

test.for([
  ["stdio", "legacy"],
  ["http", "modern"],
])("a server of all revisions is spoken to over %s in the %s way", async ([transport, era]) => {
  expect(await (await start(await currentServer(transport, "both"))).call("era")).toBe(era);
});

test.for(["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"])(
  "a server of revision %s works",
  async (protocolVersion) => {
    const results = {
      initialize: { protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "old", version: "1" } },
      "tools/list": { tools: [{ name: "look", inputSchema: { type: "object" } }] },
      "tools/call": { content: [{ type: "text", text: "seen" }] },
    };
    const unknown = [];
    const { url } = await serve(async (request, response) => {
      if (request.method !== "POST") return void response.writeHead(405).end();
      const { id, method } = await json(request);
      if (id === undefined) return void response.writeHead(202).end();
      if (!results[method]) return void response.writeHead(500).end(String(unknown.push(method)));
      response
        .writeHead(200, { "content-type": "application/json" })
        .end(JSON.stringify({ jsonrpc: "2.0", id, result: results[method] }));
    });
    expect(await (await start({ url })).call("look")).toBe("seen");
    expect(unknown).toEqual(protocolVersion === "2025-11-25" ? ["server/discover"] : []);
  },
);

test("a server that takes only a later revision is reported with that revision", async () => {
  const { url } = await serve(async (request, response) => {
    const error = { code: -32022, message: "Unsupported protocol version", data: { supported: ["2031-01-01"] } };
    const answer = { jsonrpc: "2.0", id: (await json(request)).id, error };
    response.writeHead(400, { "content-type": "application/json" }).end(JSON.stringify(answer));
  });
  await expect(start({ url })).rejects.toThrow("2031-01-01");
});
