import { gzipSync } from "node:zlib";
import {
  callTool,
  makeCalls,
  rawServer,
  runCommand,
  sandboxBackends,
  say,
  startApp,
  startSite,
  useBackend,
} from "@codex/testkit";
import { describe, expect, test } from "vitest";

const fetchPage = (url, rest = {}) => callTool("web_fetch", { url, ...rest });
const PAGE = `<html><head><meta charset="windows-1252"><title>Café</title><script>hidden()</script></head><body><nav>Menu</nav>
<p>See <a href="/b">max_size</a>.</p><pre>a\n  b</pre><table><tr><th>Key</th></tr><tr><td>1</td></tr></table></body></html>`;

test("a page comes as Markdown, in parts and within limits, and its call has a title", async () => {
  const url = await rawServer(({ url: path }, response) => {
    const packed = (type, body) =>
      response.writeHead(200, { "content-type": type, "content-encoding": "gzip" }).end(gzipSync(body));
    if (path === "/") packed("text/html", Buffer.from(PAGE, "latin1"));
    else if (path === "/long") packed("text/plain", `${"a".repeat(20_000)}end`);
    else if (path === "/huge") packed("text/plain", "a".repeat(11 * 2 ** 20));
    else if (path === "/loop") response.writeHead(302, { location: "/loop" }).end();
    else response.writeHead(404).end("Gone.");
  });
  const calls = [
    ...["/", "/long", "/huge", "/loop", "/none"].map((path) => fetchPage(url + path)),
    fetchPage(`${url}/long`, { offset: 20_000 }),
    fetchPage("file:///a.txt"),
  ];
  const { app, told } = await makeCalls(calls, { capabilities: { protocolExtensions: true } });
  expect(told).toEqual([
    `# Café\n\nSee [max_size](${url}/b).\n\n\`\`\`\na\n  b\n\`\`\`\n\n| Key |\n| --- |\n| 1 |`,
    expect.stringContaining("Continue with offset 20000."),
    expect.stringContaining("is over 10 MB"),
    expect.stringContaining("redirects more than 10 times"),
    "[The server answered with status 404.]\nGone.",
    "end",
    expect.stringContaining("is not an http:// or https:// address"),
  ]);
  const { item } = app.seen("item/completed").find((each) => each.item.type === "dynamicToolCall");
  expect(item.display).toMatchObject({ verb: "Fetched", object: `${url}/` });
});

describe.for(sandboxBackends())("under %s", (backend) => {
  useBackend(backend);

  test("it reaches the sandbox's server, and not the machine's", async () => {
    const { host, visits } = await startSite();
    const files = { "s.cjs": `require("http").createServer((_, r) => r.end("inside")).listen(0, "127.0.0.1")` };
    const calls = [
      runCommand(`${process.execPath} s.cjs`),
      ({ toolResults }) => fetchPage(`localhost:${/port (\d+)/.exec(toolResults[0])[1]}`),
      fetchPage(`http://${host}`),
      fetchPage(`https://${host}`),
    ];
    const { told } = await makeCalls(calls, { files, thread: { sandbox: "workspace-write" } });
    const refusal = `The sandbox blocked ${host}. The user can allow it with --allow-host ${host}.`;
    expect([told.slice(1), visits]).toEqual([["inside", refusal, refusal], []]);
  });
});

test("the user is asked about each host of a redirect", async () => {
  const declined = await startSite();
  const url = await rawServer((_, response) => response.writeHead(302, { location: `http://${declined.host}/` }).end());
  const app = await startApp({ replies: [fetchPage(url), say("Done.")] });
  const asked = [];
  app.client.respondTo("item/commandExecution/requestApproval", ({ networkApprovalContext, command }) => ({
    decision: asked.push([command, networkApprovalContext?.host]) === 1 ? "accept" : "decline",
  }));
  await app.ask("go", { sandbox: "workspace-write", approvalPolicy: "on-request" });
  expect(asked).toEqual([new URL(url).host, declined.host].map((host) => [`web_fetch ${url}/`, host]));
  expect(app.model.requests[1].toolResults[0]).toContain("The user declined it.");
  expect(declined.visits).toEqual([]);
});
