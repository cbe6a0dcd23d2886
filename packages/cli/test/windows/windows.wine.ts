import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:net";
import { applyPatch, callTool, runCommand, say, tempFolder, TestProject, transcript, until } from "@codex/testkit";
import { expect, onTestFinished, test } from "vitest";
import { makeCalls, NODE, onWindows, openOnWindows, runOnWindows, startTurn, turnEnd, WAIT_MS } from "./wine.ts";

test("a turn runs a command, patches a CRLF file and searches; it is undone, and the thread resumes", async () => {
  const { project, app, threadId, told } = await makeCalls(
    [
      runCommand('echo made> src\\made.txt&& node -p "process.platform + 6 * 7"&& exit 3'),
      applyPatch("*** Begin Patch\n*** Update File: src/a.txt\n@@\n one\n-two\n+needle\n*** End Patch"),
      callTool("grep_files", { pattern: "needle$" }),
    ],
    { files: { "src/a.txt": "one\r\ntwo\r\n" } },
  );
  expect(JSON.stringify(project.model.requests[0].body)).toContain("Shell: cmd.exe\\nSystem: win32");
  expect(told[0]).toMatch(/code 3.*win3242/s);
  expect([project.read("src/made.txt"), project.read("src/a.txt")]).toEqual(["made\r\n", "one\r\nneedle\r\n"]);
  expect(told[2]).toMatch(/^src\\a\.txt:2:needle$/);

  await app.client.close();
  const again = await openOnWindows(project);
  const { thread } = await again.request("thread/resume", { threadId });
  expect(transcript(thread.turns)).toEqual(["go", "Done."]);
  expect(await again.request("checkpoint/undo", { threadId })).toMatchObject({ fileCount: 2, conflicts: [] });
  expect([project.read("src/made.txt"), project.read("src/a.txt")]).toEqual([null, "one\r\ntwo\r\n"]);
});

test("an interrupt ends a command's detached grandchild", async () => {
  const server = createServer().listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const connected = once(server, "connection");
  const files = {
    "parent.js": `require("child_process").spawn(process.execPath, ["child.js"], { detached: true, stdio: "ignore" });
      setInterval(() => {}, 1000);`,
    "child.js": `require("net").connect(${server.address().port}, "127.0.0.1");`,
  };
  const project = await TestProject.create({ files, replies: [runCommand("node parent.js", { timeout_ms: WAIT_MS })] });
  const { app, threadId, turnId } = await startTurn(project);
  const [socket] = await connected;
  socket.on("error", () => {}).resume();
  await app.request("turn/interrupt", { threadId, turnId });
  expect(await turnEnd(app)).toMatchObject({ status: "interrupted" });
  await until(() => socket.destroyed, "the grandchild's end");
});

test("a command can have a terminal", async () => {
  // Wine gives a process in a pseudo console no standard streams, so this writes to the console by name.
  const { told } = await makeCalls([runCommand("echo shown>CON& exit 4", { tty: true, timeout_ms: WAIT_MS })]);
  expect(told[0]).toMatch(/code 4.*shown/s);
});

test("a script for a Windows shell never counts as a harmless read, and a forbidding rule still finds its commands", async () => {
  const homeFiles = { "rules/default.rules": 'prefix_rule(pattern = ["git", "push"], decision = "forbidden")' };
  const replies = [runCommand("echo a && git push"), runCommand("echo a")];
  const project = await TestProject.create({ homeFiles, replies });
  const { app } = await startTurn(project, { approvalPolicy: "untrusted" });
  await app.waitFor("thread/status/changed", ({ status }) => status.activeFlags?.includes("waitingOnApproval"));
  expect(project.model.requests[1].toolResults[0]).toContain('A rule forbids "git push"');
});

test("no spelling of a protected or hidden path passes, and no command runs without a sandbox", async () => {
  const writes = [
    ".Codex/config.toml",
    ".CODEX\\config.toml",
    ".codex.\\config.toml",
    ".codex \\config.toml",
    ".codex::$INDEX_ALLOCATION\\config.toml",
    ".GIT\\hooks\\pre-commit",
    "src\\.Git.\\config",
    ".CLAUDE\\settings.local.json",
  ];
  const hidden = ["SECRET.txt", "secret.txt.", "secret.txt::$DATA", "Private\\Deep\\a.txt", "~\\.SSH\\id_rsa"];
  const files = {
    ".codexignore": "secret.txt\nprivate/deep/\ncaf\u00e9.txt\n",
    ".claude/settings.json": "{}",
    "secret.txt": "classified",
    "private/deep/a.txt": "classified",
    "../home/.ssh/id_rsa": "classified",
  };
  const calls = [];
  const project = await TestProject.create({ files, replies: [calls, say("Done.")] });
  const whole = onWindows(project.path("secret.txt"));
  const reads = [...hidden, whole.toLowerCase(), `\\\\?\\${whole}`];
  calls.push(
    ...writes.map((path) => callTool("write_file", { path, content: "planted" })),
    ...reads.map((path) => callTool("read_file", { path })),
    callTool("write_file", { path: "CAFE\u0301.txt", content: "planted" }),
    callTool("grep_files", { pattern: "classified" }),
    callTool("write_file", { path: "Allowed.txt", content: "fine" }),
    runCommand("echo ran> ran.txt"),
  );
  const before = readdirSync(project.cwd);
  await turnEnd((await startTurn(project, { sandbox: "workspace-write" })).app);
  const told = project.model.requests[1].toolResults;
  expect(told).toEqual([
    ...writes.map(() => expect.stringContaining("does not allow writing")),
    ...[...reads, "the accent"].map(() => expect.stringMatching(/do not allow reading|credential/)),
    "No matches.",
    expect.stringContaining("Allowed.txt"),
    expect.stringMatching(/did not run.*not set up.*codex sandbox-setup/),
  ]);
  expect(readdirSync(project.cwd).toSorted()).toEqual([...before, "Allowed.txt"].toSorted());
});

test("a short name does not open a hidden file", async () => {
  const files = { ".codexignore": "long-secret-name.txt\n", "in/long-secret-name.txt": "classified" };
  const readShortName = ({ toolResults }) =>
    callTool("read_file", { path: `in\\${/\S+~\S+/.exec(toolResults[0])[0]}` });
  const { told } = await makeCalls([runCommand("dir /x in"), readShortName], { files });
  expect(told[1]).toContain("do not allow reading");
});

test("an MCP server starts through a .cmd shim", async () => {
  const server = `require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
    const { id, method, params } = JSON.parse(line);
    const results = {
      initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "s", version: "1" } },
      "tools/list": { tools: [{ name: "word", inputSchema: { type: "object" } }] },
      "tools/call": { content: [{ type: "text", text: "got " + process.argv[2] }] },
    };
    const answer = results[method] ? { result: results[method] } : { error: { code: -32601, message: "unknown" } };
    if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, ...answer }));
  });`;
  const bin = onWindows(
    tempFolder({ "server.js": server, shim: "#!/bin/sh", "shim.cmd": `@"${NODE}" "%~dp0server.js" %*\r\n` }),
  );
  const config = `mcp_servers.s = { command = "shim", args = ["word"], env.PATH = '${bin}', required = true }`;
  const { told } = await makeCalls([callTool("mcp__s__word")], { config });
  expect(told[0]).toContain("got word");
});

test("exec answers, with its home folder in %USERPROFILE%", async () => {
  const project = await TestProject.create({ replies: [say("Hello.")] });
  expect(await runOnWindows(project, ["exec", "go"])).toEqual({
    status: 0,
    stdout: "Hello.\n",
    stderr: expect.any(String),
  });
  expect(project.rollouts()).toHaveLength(1);
});

test("the daemon listens on a named pipe, and starts again after it was stopped", async () => {
  const project = await TestProject.create();
  const daemon = async (action) => {
    const { stdout, stderr } = await runOnWindows(project, ["app-server", "daemon", action]);
    return stdout ? JSON.parse(stdout).status : stderr;
  };
  expect(await daemon("start")).toBe("started");
  const file = `${project.codexHome}/app-server-control/app-server-control.sock`;
  expect(readFileSync(file, "utf8")).toMatch(/^\\\\\.\\pipe\\codex-/);
  expect([await daemon("restart"), await daemon("stop")]).toEqual(["restarted", "stopped"]);
});
