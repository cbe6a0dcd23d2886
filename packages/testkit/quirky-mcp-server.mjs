// An MCP server that does what published ones should not. Its argument is JSON, or a file of it:
// { tools, log, silent, child, sloppy, answer }.
import { spawn } from "node:child_process";
import { appendFileSync, readFileSync } from "node:fs";
import { createInterface } from "node:readline";

const [argument] = process.argv.slice(2);
const options = JSON.parse(argument.startsWith("{") ? argument : readFileSync(argument, "utf8"));
const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));
const text = (words) => ({ content: [{ type: "text", text: words }] });
const tool = (name, annotations) => ({ name, inputSchema: { type: "object" }, annotations });
const tools = options.tools ?? [
  tool("look", { readOnlyHint: true }),
  ...["change", "grow", "crash", "hang"].map((name) => tool(name)),
];

const pids = [process.pid];
if (options.child) {
  pids.push(spawn("sh", ["-c", "trap '' TERM; sleep 100"], { detached: true, stdio: "ignore" }).pid);
  process.on("SIGTERM", () => {});
}
if (options.log) appendFileSync(options.log, `${pids.join("\n")}\n`);
console.log("A banner that is no JSON.");

function call({ name }) {
  if (name === "crash") {
    console.error("out of cheese");
    process.exit(3);
  }
  if (name === "grow") {
    tools.push(tool("grown"));
    send({ method: "notifications/tools/list_changed" });
  }
  return name === "hang" ? null : text(`ran ${name}`);
}

const answers = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: "quirky", version: "1" },
  }),
  "tools/list": ({ cursor = 0 } = {}) => {
    const end = Number(cursor) + 16;
    return { tools: tools.slice(Number(cursor), end), nextCursor: end < tools.length ? String(end) : undefined };
  },
  "tools/call": call,
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  const result = id === undefined || options.silent ? null : answers[method]?.(params);
  if (!result) continue;
  if (method === "tools/call" && options.answer) send({ id, ...options.answer });
  else if (!options.sloppy) send({ id, result });
  else
    send({
      id,
      result: { ...result, ...(method === "initialize" && options.sloppy), _meta: null },
      error: null,
      ms: 1,
    });
}
