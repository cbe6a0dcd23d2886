import { join } from "node:path";
import { callTool, makeCalls, serve, tempFolder, writeFiles } from "@codex/testkit";
import { expect, test } from "vitest";
import { servers } from "./support.ts";

const HELLO = { protocolVersion: "2025-06-18", capabilities: { tools: {} }, serverInfo: { name: "x", version: "1" } };
const TOOLS = { tools: [{ name: "t", inputSchema: { type: "object" } }] };

/** A server that runs `onList` after each listing, and `onCall` for a call. */
function stdioServer({ onList = "", onCall = "" }) {
  const folder = tempFolder();
  const source = `const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));
let listings = 0;
require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, method } = JSON.parse(line);
  if (method === "initialize") send({ id, result: ${JSON.stringify(HELLO)} });
  if (method === "tools/list") { listings++; send({ id, result: ${JSON.stringify(TOOLS)} }); ${onList} }
  if (method === "tools/call") { ${onCall} }
});`;
  writeFiles(folder, { "server.cjs": source });
  return servers({ x: { command: process.execPath, args: [join(folder, "server.cjs")], required: true } });
}

test("a server that announces a change after each listing is asked with pauses", async () => {
  const config = stdioServer({
    onList: 'send({ method: "notifications/tools/list_changed" });',
    onCall:
      'setTimeout(() => send({ id, result: { content: [{ type: "text", text: `listed ${listings}` }] } }), 1000);',
  });
  const { told } = await makeCalls([callTool("mcp__x__t")], { config });
  expect(Number(/listed (\d+)/.exec(told[0])[1])).toBeLessThan(12);
});

test.each([
  ["y\\n", /100,000 messages in a minute/],
  ["yy", /more than 64 MB/],
])("a server that writes %s for ever is stopped", async (text, reason) => {
  const onCall = `const pump = () => process.stdout.write("${text}".repeat(50000), () => setImmediate(pump)); pump();`;
  const { told } = await makeCalls([callTool("mcp__x__t")], { config: stdioServer({ onCall }) });
  expect(told[0]).toMatch(reason);
});

test.each(["application/json", "text/event-stream"])("an endless answer in %s fails its call", async (type) => {
  const { url } = await serve(async (request, response) => {
    if (request.method !== "POST") return void response.writeHead(405).end();
    const { id, method } = JSON.parse((await request.toArray()).join(""));
    if (id === undefined) return void response.writeHead(202).end();
    if (method !== "tools/call") {
      const answer = { jsonrpc: "2.0", id, result: method === "initialize" ? HELLO : TOOLS };
      return void response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(answer));
    }
    const pump = () => response.write("y".repeat(1 << 20));
    response.writeHead(200, { "content-type": type }).on("drain", pump).write("data: ");
    pump();
  });
  const { told } = await makeCalls([callTool("mcp__x__t")], { config: servers({ x: { url, required: true } }) });
  expect(told[0]).toMatch(/more than 64 MB/);
});
