import { once } from "node:events";
import { createServer } from "node:http";
import {
  needsSandbox,
  runCommand,
  sandboxBackends,
  say,
  stall,
  startApp,
  startCodex,
  TestProject,
  until,
} from "@codex/testkit";
import { expect, onTestFinished, test, vi } from "vitest";

const files = {
  "server.cjs": `const [port, host] = process.argv.slice(2);
require("http").createServer((request, response) => request.pipe(response.setHeader("x-from", "inside")))
  .listen(port, host, function () { console.log("listening") })`,
};
const serve = (port, host = "127.0.0.1") =>
  runCommand(`${process.execPath} server.cjs ${port} ${host} >log & until [ -s log ]; do sleep 0.05; done`);

/** A server of the user's own, outside the sandbox. */
async function ownServer() {
  const server = createServer((_, response) => response.end("outside"));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { server, port: server.address().port };
}

async function freePort() {
  const { server, port } = await ownServer();
  await once(server.close(), "close");
  return port;
}

async function echoes(url, body = "hello") {
  const response = await fetch(url, { method: "POST", body, headers: { connection: "close" } });
  return response.headers.get("x-from") === "inside" && (await response.text()) === body;
}

async function threadWith(context, command) {
  needsSandbox(context);
  const app = await startApp({ files, replies: [command, say("done")] });
  const threadId = await app.startThread({ sandbox: "workspace-write" });
  await app.runTurn(threadId, "go");
  const { news } = await app.waitFor("thread/ports/changed");
  return { app, threadId, news };
}

test.for(sandboxBackends())("under %s the user is told of a server, and can open it", async (backend, context) => {
  vi.stubEnv("CODEX_SANDBOX_BACKEND", backend);
  onTestFinished(() => void vi.unstubAllEnvs());
  const port = await freePort();
  const { app, threadId, news } = await threadWith(context, serve(port));
  expect(news).toMatchObject([{ port, url: backend === "landlock" ? `http://localhost:${port}/` : null }]);
  const { url } = await app.request("thread/ports/forward", { threadId, port });
  expect(new URL(url).port).toBe(String(port));
  expect(await echoes(url, "x".repeat(300_000))).toBe(true);
  await expect(app.request("thread/ports/forward", { threadId, port: 1 })).rejects.toThrow(`There is one on ${port}`);

  await app.request("thread/backgroundTerminals/clean", { threadId });
  await app.waitFor("thread/ports/changed", ({ ports }) => ports.every(({ isListening }) => !isListening));
  await app.request("thread/ports/close", { threadId, port });
  expect((await app.request("thread/ports/list", { threadId })).data).toEqual([]);
  await expect(echoes(url)).rejects.toThrow("fetch failed");
});

test("a port that is taken on the machine opens under another number, until the thread closes", async (context) => {
  const { port } = await ownServer();
  const { app, threadId } = await threadWith(context, serve(port, "::1"));
  const { url } = await app.request("thread/ports/forward", { threadId, port });
  expect([new URL(url).port === String(port), await echoes(url)]).toEqual([false, true]);
  await app.client.close();
  await expect(echoes(url)).rejects.toThrow("fetch failed");
});

test("to listen on its number at another address is no way to the user's own server", async (context) => {
  const { port } = await ownServer();
  const { app, threadId } = await threadWith(context, serve(port, "127.0.0.2"));
  const { url } = await app.request("thread/ports/forward", { threadId, port });
  await expect(fetch(url)).rejects.toThrow("fetch failed");
});

test.for(["exec", "sandbox"])("codex %s opens the port that --forward-port names", async (command, context) => {
  needsSandbox(context);
  const port = await freePort();
  const project = await TestProject.create({ files, replies: [serve(port), stall()] });
  const work = command === "exec" ? ["--json", "go"] : ["--", process.execPath, "server.cjs", String(port)];
  const run = startCodex(project, [command, "--sandbox", "workspace-write", "--forward-port", String(port), ...work]);
  const url = await until(() => /is at (\S+)\n/.exec(run.stderr)?.[1], "the address", 20_000);
  expect(await echoes(url)).toBe(true);
  run.child.kill("SIGTERM");
  await run.ended;
});
