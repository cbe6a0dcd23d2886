import { createHash, createHmac } from "node:crypto";
import { once } from "node:events";
import { existsSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { overSocket } from "../src/index.ts";
import { runCodex, say, startCodex, startListening, TestApp, TestProject, until } from "@codex/testkit";
import { expect, test } from "vitest";
import WebSocket from "ws";

const SECRET = "0123456789abcdef0123456789abcdef";

/** The HTTP status of an attempt to connect. */
function statusOf(url: string, headers: Record<string, string> = {}) {
  const socket = new WebSocket(url, { headers });
  return new Promise((resolve) => {
    socket.on("open", () => resolve(101)).on("error", (error) => resolve(Number(error.message.slice(-3))));
  }).finally(() => socket.terminate());
}

const bearer = (token: string) => ({ authorization: `Bearer ${token}` });

function signed(claims: object, { secret = SECRET, alg = "HS256" } = {}) {
  const body = [{ alg }, claims].map((part) => Buffer.from(JSON.stringify(part)).toString("base64url")).join(".");
  return bearer(`${body}.${alg === "none" ? "" : createHmac("sha256", secret).update(body).digest("base64url")}`);
}

test("the health endpoints answer, and anything with an origin is refused", async () => {
  const { url } = await startListening(await TestProject.create());
  const get = async (path: string, headers = {}) => (await fetch(url.replace("ws", "http") + path, { headers })).status;
  expect([await get("/healthz"), await get("/readyz"), await get("/other")]).toEqual([200, 200, 400]);
  expect(await get("/healthz", { origin: "null" })).toBe(403);
  expect([await statusOf(url, { origin: url.replace("ws", "http") }), await statusOf(url)]).toEqual([403, 101]);
});

test.for(["--ws-token-file", "--ws-token-sha256"])("with %s, only the token's bearer gets in", async (flag) => {
  const project = await TestProject.create({ files: { token: `\ufeff${SECRET}\r\n` } });
  const value = flag === "--ws-token-file" ? "token" : createHash("sha256").update(SECRET).digest("hex");
  const { url } = await startListening(project, { args: ["--ws-auth", "capability-token", flag, value] });
  const attempts = [{}, bearer("wrong"), bearer(SECRET), { ...bearer(SECRET), origin: "null" }];
  expect(await Promise.all(attempts.map((headers) => statusOf(url, headers)))).toEqual([401, 401, 101, 403]);
});

test("a signed token needs the right signature, time, issuer and audience", async () => {
  const project = await TestProject.create({ files: { secret: `${SECRET}\n` } });
  const args = "--ws-auth signed-bearer-token --ws-shared-secret-file secret --ws-issuer me --ws-audience you";
  const { url } = await startListening(project, { args: [...args.split(" "), "--ws-max-clock-skew-seconds", "300"] });
  const now = Math.floor(Date.now() / 1000);
  const good = { exp: now + 600, iss: "me", aud: ["other", "you"] };
  for (const claims of [good, { ...good, exp: now - 100 }]) expect(await statusOf(url, signed(claims))).toBe(101);
  const changes = [{ exp: now - 600 }, { exp: undefined }, { nbf: now + 600 }, { iss: "x" }, { aud: "x" }];
  const bad = changes.map((change) => signed({ ...good, ...change }));
  bad.push(signed(good, { secret: "other" }), signed(good, { alg: "none" }), bearer(SECRET));
  for (const headers of bad) expect(await statusOf(url, headers)).toBe(401);
});

test.for([
  ["--listen ws://0.0.0.0:0", "Add --ws-auth"],
  ["--listen ws://localhost:0", "ws://IP:PORT"],
  ["--listen off", "--listen off"],
  ["--stdio --listen unix://", "--stdio"],
  ["--listen ws://127.0.0.1:0 --ws-token-file short", "--ws-token-file needs --ws-auth capability-token"],
  ["--listen ws://127.0.0.1:0 --ws-auth capability-token", "needs --ws-token-file"],
  ["--listen ws://127.0.0.1:0 --ws-auth capability-token --ws-token-file empty", "is empty"],
  ["--listen ws://127.0.0.1:0 --ws-auth signed-bearer-token --ws-shared-secret-file short", "32 bytes"],
  ["--ws-auth capability-token --ws-token-file short", "needs --listen"],
  ["--listen unix://short", "is not a socket"],
  ["proxy", "nothing listens there"],
  ["daemon bootstrap", "bootstrap is not supported"],
  ["-c model=x daemon start", "takes no flags"],
])("app-server %s is refused", async ([args = "", message]) => {
  const project = await TestProject.create({ files: { empty: "\n", short: "abc" } });
  const run = await runCodex(project, ["app-server", ...args.split(" ")]);
  expect(run.stderr).toContain(message);
  expect(run.status).toBeGreaterThan(0);
  expect(project.read("short")).toBe("abc");
});

test("malformed text gets an error, and an oversize message ends only its own connection", async () => {
  const { url } = await startListening(await TestProject.create());
  const socket = new WebSocket(url).on("error", () => {});
  await once(socket, "open");
  socket.send("{");
  expect(JSON.parse(String(await once(socket, "message").then(([data]) => data as Buffer)))).toMatchObject({
    error: { code: -32700 },
  });
  socket.send(Buffer.alloc(64 * 1024 * 1024 + 1));
  expect(await new Promise((resolve) => socket.on("close", resolve))).toBe(1009);
  expect(await statusOf(url)).toBe(101);
});

test("the usual Unix socket is private, has one server, outlives a killed one and goes with a stopped one", async () => {
  const project = await TestProject.create({ replies: [say("over the socket")] });
  const path = join(project.codexHome, "app-server-control/app-server-control.sock");
  const { run: killed } = await startListening(project, { listen: "unix://" });
  expect([path, dirname(path)].map((each) => statSync(each).mode & 0o777)).toEqual([0o600, 0o700]);
  expect((await runCodex(project, ["app-server", "--listen", "unix://"])).stderr).toContain("already in use");
  killed.child.kill("SIGKILL");
  await killed.ended;

  const { run } = await startListening(project, { listen: "unix://" });
  const app = await TestApp.open(project, { transport: overSocket({ address: { path } }) });
  expect((await app.ask("go")).reply).toBe("over the socket");
  run.child.kill("SIGTERM");
  expect(await app.client.lost).toContain("was lost");
  expect([(await run.ended).status, existsSync(path)]).toEqual([0, false]);
});

test("proxy carries bytes to a socket, also one whose path is too long for the system", async () => {
  const project = await TestProject.create();
  const path = project.path(`${"deep".repeat(30)}/server.sock`);
  const { run } = await startListening(project, { listen: `unix://${path}` });
  const proxy = startCodex(project, ["app-server", "proxy", "--sock", path], { input: null });
  proxy.child.stdin.write("GET /readyz HTTP/1.1\r\nHost: localhost\r\n\r\n");
  await until(() => proxy.stdout.includes("200 OK"), "the answer");
  proxy.child.stdin.end();
  expect((await proxy.ended).status).toBe(0);
  run.child.kill("SIGTERM");
  await run.ended;
  expect(existsSync(path)).toBe(false);
});
