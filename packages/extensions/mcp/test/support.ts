import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { QUIRKY_MCP_SERVER, serve, tempFolder, until } from "@codex/testkit";
import { onTestFinished } from "vitest";

export const published = (name) =>
  join(import.meta.dirname, `../node_modules/@modelcontextprotocol/server-${name}/dist/index.js`);

function toml(value) {
  if (typeof value !== "object" || Array.isArray(value)) return JSON.stringify(value);
  const pairs = Object.entries(value).map(([key, each]) => `${key} = ${toml(each)}`);
  return `{ ${pairs.join(", ")} }`;
}

/** Lines for the top of config.toml. */
export function servers(byName) {
  return Object.entries(byName)
    .map(([name, config]) => `mcp_servers.${name} = ${toml(config)}\n`)
    .join("");
}

export function everything(config = {}) {
  return { command: process.execPath, args: [published("everything"), "stdio"], required: true, ...config };
}

export function quirky(options = {}, config = {}) {
  return {
    command: process.execPath,
    args: [QUIRKY_MCP_SERVER, typeof options === "string" ? options : JSON.stringify(options)],
    ...config,
  };
}

/** Where quirky servers write their process ids. */
export function pidLog() {
  const log = join(tempFolder(), "pids");
  return { log, pids: () => (existsSync(log) ? readFileSync(log, "utf8").trim().split("\n") : []) };
}

export async function freePort() {
  const { server } = await serve();
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

export async function everythingOverHttp(transport, port) {
  const child = spawn(process.execPath, [published("everything"), transport], { env: { PORT: String(port) } });
  onTestFinished(() => void child.kill("SIGKILL"));
  let said = "";
  child.stdout.resume();
  child.stderr.on("data", (chunk) => (said += chunk));
  await until(() => said.includes(String(port)), "the server to listen");
  return { child, url: `http://127.0.0.1:${port}/${transport === "sse" ? "sse" : "mcp"}` };
}
