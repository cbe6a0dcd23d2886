// An MCP server with one tool.
import { createInterface } from "node:readline";

const number = { type: "number" };
const inputSchema = { type: "object", properties: { a: number, b: number }, required: ["a", "b"] };
const answers = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: "sums", version: "1" },
  }),
  "tools/list": () => ({ tools: [{ name: "add-up", inputSchema, annotations: { readOnlyHint: true } }] }),
  "tools/call": ({ arguments: { a, b } }) => ({ content: [], structuredContent: { sum: a + b } }),
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (id !== undefined)
    process.stdout.write(`${JSON.stringify({ jsonrpc: "2.0", id, result: answers[method]?.(params) ?? {} })}\n`);
}
