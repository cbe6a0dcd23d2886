// A whole client of `codex app-server`, with no dependency:
//
//   node client.mjs "Add a test for the parser"
//
// It streams the answer and asks before the agent leaves its sandbox. CODEX names the program, if it is not on the PATH.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

const server = spawn(process.env.CODEX ?? "codex", ["app-server"], { stdio: ["pipe", "pipe", "inherit"] });
server.on("error", (error) => {
  console.error(`Cannot start codex (${error.code}). Put it on the PATH, or set CODEX.`);
  process.exit(1);
});
const typedLines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
const awaited = new Map();
const openItems = new Map();
let nextId = 1;

function send(message) {
  server.stdin.write(`${JSON.stringify(message)}\n`);
}

function request(method, params) {
  const id = nextId++;
  send({ id, method, params });
  return new Promise((resolve, reject) => awaited.set(id, { resolve, reject }));
}

function onResponse({ id, result, error }) {
  if (error) awaited.get(id)?.reject(new Error(error.message));
  else awaited.get(id)?.resolve(result);
  awaited.delete(id);
}

async function onServerRequest({ id, method, params }) {
  if (!method.endsWith("/requestApproval")) return send({ id, error: { code: -32601, message: "Not supported." } });
  const { item } = openItems.get(params.itemId);
  const action = item.command ?? item.changes.map((change) => change.path).join(", ");
  process.stdout.write(`Allow ${JSON.stringify(action)}? [y/N] `);
  const { value: answer } = await typedLines.next();
  send({ id, result: { decision: answer === "y" ? "accept" : "decline" } });
}

function onNotification({ method, params }) {
  if (method === "item/started") {
    openItems.set(params.item.id, { item: params.item, shown: 0 });
  } else if (method === "item/agentMessage/delta") {
    openItems.get(params.itemId).shown += params.delta.length;
    process.stdout.write(params.delta);
  } else if (method === "item/completed") {
    // Deltas are a preview, and may stop early. The completed item is whole.
    const { item } = params;
    if (item.type === "agentMessage") console.log(item.text.slice(openItems.get(item.id).shown));
    openItems.delete(item.id);
  } else if (method === "turn/completed") {
    stop(params.turn.error);
  }
}

function stop(error) {
  if (error) console.error(error.message);
  server.on("close", () => process.exit(error ? 1 : 0));
  server.stdin.end();
}

// Split on \n alone. Some line readers also split on U+2028, which may stand inside a message.
let unfinishedLine = "";
server.stdout.setEncoding("utf8").on("data", (text) => {
  const lines = text.split("\n");
  lines[0] = unfinishedLine + lines[0];
  unfinishedLine = lines.pop();
  for (const message of lines.map((line) => JSON.parse(line))) {
    if (!("method" in message)) onResponse(message);
    else if ("id" in message) void onServerRequest(message);
    else onNotification(message);
  }
});

try {
  await request("initialize", { clientInfo: { name: "example", version: "1.0.0" } });
  send({ method: "initialized" });
  const { thread } = await request("thread/start", { cwd: process.cwd(), approvalPolicy: "on-request" });
  await request("turn/start", { threadId: thread.id, input: [{ type: "text", text: process.argv[2] }] });
} catch (error) {
  stop(error);
}
