import { chmodSync, existsSync, readFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { runCodex, tempFolder, TestProject, until } from "@codex/testkit";
import { expect, test } from "vitest";
import { serve } from "./workbench.ts";

const UPGRADE = {
  connection: "upgrade",
  upgrade: "websocket",
  "sec-websocket-version": "13",
  "sec-websocket-key": "AAAAAAAAAAAAAAAAAAAAAA==",
};

test("only the token's holder gets in, from the page's own origin and by a loopback name", async () => {
  const { url, run } = await serve(await TestProject.create());
  const status = (path, headers = {}, method = "GET") =>
    new Promise((resolve, reject) => {
      request({ host: "127.0.0.1", port: url.port, path, headers, method, agent: false })
        .on("response", (response) => resolve(response.resume().statusCode))
        .on("upgrade", (response, socket) => resolve(socket.destroy() && response.statusCode))
        .on("error", reject)
        .end();
    });
  const [page, socket] = [`/${url.search}`, `/rpc${url.search}`];
  const bearer = { authorization: `Bearer ${url.searchParams.get("token")}` };
  expect({
    page: await status(page),
    noToken: await status("/"),
    foreignHost: await status(page, { host: "example.com" }),
    posted: await status(page, {}, "POST"),
    outside: await status("/assets/../../main.js"),
    socket: await status(socket, { ...UPGRADE, origin: url.origin }),
    tunnelled: await status(socket, { ...UPGRADE, host: "localhost:9", origin: "http://localhost:9" }),
    bearer: await status("/rpc", { ...UPGRADE, ...bearer }),
    socketNoToken: await status("/rpc", { ...UPGRADE, origin: url.origin }),
    socketWrongToken: await status("/rpc?token=x", UPGRADE),
    otherPort: await status(socket, { ...UPGRADE, origin: "http://127.0.0.1:9" }),
    nullOrigin: await status(socket, { ...UPGRADE, origin: "null" }),
    rebound: await status(socket, { ...UPGRADE, host: "example.com", origin: "http://example.com" }),
    otherPath: await status(page, UPGRADE),
  }).toEqual({
    page: 200,
    noToken: 401,
    foreignHost: 403,
    posted: 405,
    outside: 404,
    socket: 101,
    tunnelled: 101,
    bearer: 101,
    socketNoToken: 401,
    socketWrongToken: 401,
    otherPort: 403,
    nullOrigin: 403,
    rebound: 403,
    otherPath: 404,
  });
  const policy = (await fetch(url)).headers.get("content-security-policy");
  expect(policy).toMatch(/^default-src 'none'; script-src 'self';/);
  expect(policy).not.toMatch(/unsafe|http|\*/);
  run.child.kill("SIGTERM");
  expect((await run.ended).status).toBe(0);
});

test("it opens the browser at an address that works once, and says what is wrong with a port or a folder", async () => {
  const project = await TestProject.create();
  const opener = join(tempFolder({ open: '#!/bin/sh\necho "$1" > "$0.tmp"; mv "$0.tmp" "$0.log"' }), "open");
  chmodSync(opener, 0o755);
  const { url } = await serve(project, ["--port", "0"], { BROWSER: opener });
  await until(() => existsSync(`${opener}.log`), "the browser");
  const opened = readFileSync(`${opener}.log`, "utf8").trim();
  expect(opened).not.toContain(url.searchParams.get("token"));
  expect((await fetch(`${opened}0`)).status).toBe(410);
  expect(await fetch(opened)).toMatchObject({ status: 200, url: url.href });
  expect((await fetch(opened)).status).toBe(410);
  const failures = await Promise.all(
    [
      ["--port", url.port],
      ["--port", "70000"],
      ["--port", "0", "-C", "missing"],
    ].map((args) => runCodex(project, ["web", "--no-open", ...args])),
  );
  expect(failures.map(({ status, stderr }) => [status !== 0, stderr])).toEqual([
    [true, expect.stringContaining("already in use. Give --port another")],
    [true, expect.stringContaining("up to 65535")],
    [true, expect.stringContaining("no such file or folder")],
  ]);
});

test("without --port, a second server takes another port than the first", async () => {
  const project = await TestProject.create();
  const first = await serve(project, ["--no-open"]);
  const second = await serve(project, ["--no-open"]);
  expect(["7411", first.url.port]).not.toContain(second.url.port);
  expect((await fetch(second.url)).status).toBe(200);
});
