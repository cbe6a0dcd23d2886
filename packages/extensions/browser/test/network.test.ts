import { createSocket } from "node:dgram";
import { once } from "node:events";
import { createServer } from "node:http";
import {
  callTool,
  makeCalls,
  needsProgram,
  needsSandbox,
  runCommand,
  sandboxBackends,
  say,
  startApp,
} from "@codex/testkit";
import { beforeEach, expect, onTestFinished, test, vi } from "vitest";

vi.setConfig({ testTimeout: 90_000 });
beforeEach((context) => {
  needsProgram(context, "chromium");
  needsSandbox(context);
});

const act = (action, rest = {}) => callTool("browser_action", { action, ...rest });
const SERVER = `const { readFileSync } = require("fs");
require("http").createServer((_, response) => response.setHeader("content-type", "text/html").end(readFileSync("index.html")))
  .on("upgrade", ({ headers }, socket) => {
    const key = require("crypto").createHash("sha1").update(headers["sec-websocket-key"] + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11");
    socket.write("HTTP/1.1 101 OK\\r\\nUpgrade: websocket\\r\\nConnection: Upgrade\\r\\nSec-WebSocket-Accept: " + key.digest("base64") + "\\r\\n\\r\\n");
  })
  .listen(0, "127.0.0.1", function () { console.log("port " + this.address().port) })`;
const startServer = runCommand(`${process.execPath} server.cjs >log & until [ -s log ]; do sleep 0.05; done; cat log`);
const openIt = ({ toolResults }) => act("navigate", { url: `localhost:${/port (\d+)/.exec(toolResults[0])[1]}` });

/** A server of the user's own, outside the sandbox. */
async function ownServer() {
  const visits = [];
  const server = createServer(({ url }, response) => {
    visits.push(url);
    response.setHeader("content-type", "text/html").end('<link rel="icon" href="data:,"><title>Own</title>');
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { visits, host: `127.0.0.1:${server.address().port}` };
}

test.for(sandboxBackends())(
  "under %s it opens the sandbox's server unasked, and its page reaches nothing else",
  async (backend) => {
    vi.stubEnv("CODEX_SANDBOX_BACKEND", backend);
    onTestFinished(() => void vi.unstubAllEnvs());
    const { host, visits } = await ownServer();
    const datagrams = createSocket("udp4").on("message", () => visits.push("a datagram"));
    await once(datagrams.bind(0, "127.0.0.1"), "listening");
    onTestFinished(() => void datagrams.close());
    const page = `<title>Inside</title><img src="http://${host}/image"><iframe src="http://${host}/frame"></iframe><p id="out"></p>
<script>
  fetch("http://${host}/fetch").catch(() => {});
  new WebSocket("ws://${host}/socket");
  new WebSocket("ws://" + location.host).onopen = () => (out.textContent = "connected");
  const peer = new RTCPeerConnection({ iceServers: [{ urls: "stun:127.0.0.1:${datagrams.address().port}" }] });
  peer.createDataChannel("a");
  peer.setLocalDescription();
</script>`;
    const { told } = await makeCalls(
      [startServer, openIt, act("wait", { text: "connected" }), act("wait"), act("navigate", { url: host })],
      { files: { "server.cjs": SERVER, "index.html": page }, thread: { sandbox: "workspace-write" } },
    );
    expect(told[1]).toContain('titled "Inside" (status 200)');
    expect(told[2]).toMatch(/^Done/);
    expect(told[4]).toContain(`--allow-host ${host}`);
    expect(visits).toEqual([]);
  },
);

test("the user is asked about each host, however long that takes, and about nothing else", async () => {
  const [allowed, declined] = [await ownServer(), await ownServer()];
  const app = await startApp({
    replies: [
      act("navigate", { url: allowed.host, timeout_ms: 3000 }),
      act("navigate", { url: declined.host }),
      say("Done."),
    ],
  });
  const asked = [];
  app.client.respondTo("item/commandExecution/requestApproval", async ({ networkApprovalContext, command }) => {
    if (asked.push([command, networkApprovalContext?.host]) > 1) return { decision: "decline" };
    await new Promise((resolve) => setTimeout(resolve, 3500));
    return { decision: "accept" };
  });
  const { turnId } = await app.startTurn(
    await app.startThread({ sandbox: "workspace-write", approvalPolicy: "on-request" }),
    "go",
  );
  await vi.waitFor(() => expect(app.seen("turn/completed")).toMatchObject([{ turn: { id: turnId } }]), 80_000);
  expect(asked).toEqual([allowed, declined].map(({ host }) => ["The browser", host]));
  expect(app.model.requests.at(-1).toolResults.join("\n")).toMatch(/titled "Own"[^]*The user declined it/);
  expect(declined.visits).toEqual([]);
});

test("a browser that had the whole network ends when the thread loses it", async () => {
  const { host } = await ownServer();
  const app = await startApp({
    replies: [act("navigate", { url: host }), say("Done."), act("get_text"), say("Done.")],
  });
  const threadId = await app.startThread({ sandbox: "danger-full-access" });
  await app.runTurn(threadId, "go");
  await app.runTurn(threadId, "go", { sandboxPolicy: { type: "workspaceWrite" } });
  expect(app.model.requests.at(-1).toolResults.join("\n")).toMatch(/titled "Own"[^]*No page is open/);
});
