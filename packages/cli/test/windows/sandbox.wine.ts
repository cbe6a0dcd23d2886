import { once } from "node:events";
import { createServer } from "node:http";
import { runCommand, say, TestProject, until } from "@codex/testkit";
import { describe, expect, onTestFinished, test } from "vitest";
import { makeCalls, onWindows, openOnWindows, runOnWindows, startTurn, turnEnd, useStandIn, WAIT_MS } from "./wine.ts";

describe("with the library's own program, which Wine cannot set up", () => {
  test("doctor and the app-server say that the sandbox is missing", async () => {
    const project = await TestProject.create({
      config: 'mcp_servers.s = { command = "node", args = ["-v"] }',
      homeFiles: { "auth.json": "{}" },
      replies: [say("ok")],
    });
    const app = await openOnWindows(project);
    expect(await app.request("windowsSandbox/readiness", {})).toEqual({ status: "notConfigured" });
    const { checks } = await app.request("doctor/run", {});
    expect(checks.find(({ id }) => id === "sandbox")).toMatchObject({
      status: "fault",
      fix: expect.stringContaining("codex sandbox-setup"),
    });
    expect(JSON.stringify(checks)).not.toMatch(/chmod|xdg-open|xclip|node was not found/);
  });

  test("the set-up fails with its cause and a way out", async () => {
    const { status, stderr } = await runOnWindows(await TestProject.create(), ["sandbox-setup"]);
    expect([status, stderr]).toEqual([1, expect.stringMatching(/administrator.*could not be set up: srt-win.*WSL2/s)]);
  });
});

test("with a stand-in for that program, a command gets its rules, variables and proxy, and its changes are checked", async () => {
  const calls = useStandIn();
  const server = createServer((_, response) => response.end("served")).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const host = `127.0.0.1:${server.address().port}`;
  const files = {
    ".codexignore": "key\n",
    key: "classified",
    "get.js": `require("http").get("http://${host}/", (reply) => reply.pipe(process.stdout));`,
  };
  const { project, told } = await makeCalls(
    [
      runCommand("echo %GIT_EDITOR% %HTTP_PROXY%& node get.js& exit 3", { timeout_ms: 60_000 }),
      runCommand("mkdir .codex& echo planted> .codex\\config.toml& echo planted> .git\\commondir", {
        timeout_ms: 60_000,
      }),
      runCommand("echo typed", { tty: true }),
    ],
    { files, config: `sandbox_workspace_write.allowed_domains = ["${host}"]`, thread: { sandbox: "workspace-write" } },
  );
  expect(told).toEqual([
    expect.stringMatching(/code 3.*true http:\/\/127\.0\.0\.1:6008\d\s+served/s),
    expect.stringContaining("took back changes"),
    expect.stringContaining("cannot have a terminal"),
  ]);
  expect([project.read(".codex/config.toml"), project.read(".git/commondir")]).toEqual([null, null]);

  const inProject = (name) => onWindows(project.path(name));
  const rules = JSON.parse(/\{.*/.exec(calls().find((line) => line.startsWith("acl grant")))[0]);
  expect(rules).toMatchObject({
    write: [inProject("."), inProject(".git")],
    denyRead: [inProject("key")],
    denyWrite: expect.arrayContaining([inProject(".git/config")]),
  });
  expect(calls().find((line) => line.startsWith("exec"))).toMatch(/--write-restricted-token.*safe\.directory/);
  await until(() => calls().some((line) => line.startsWith("acl revoke")), "the grants to be taken back", 30_000);
});

async function turnWithHook(event, command, { files, calls }) {
  const project = await TestProject.create({
    files,
    homeFiles: { "hooks.json": JSON.stringify({ hooks: { [event]: [{ hooks: [{ type: "command", command }] }] } }) },
    replies: [...calls.map((script) => runCommand(script, { timeout_ms: WAIT_MS })), say("Done.")],
  });
  await runOnWindows(project, ["hooks", "trust", "--all"]);
  const { app } = await startTurn(project, { sandbox: "workspace-write" });
  await turnEnd(app);
  return { project, app };
}

test("a hook that is an installed package's shim runs in the sandbox, and gets all of its input", async () => {
  const calls = useStandIn();
  const files = {
    "node_modules/.bin/check.cmd": '@node "%~dp0..\\check.js" %*\r\n',
    "node_modules/check.js": `const { command } = JSON.parse(require("fs").readFileSync(0)).tool_input;
      console.error(process.argv[2], command.length, command.at(-1));
      process.exit(2);`,
  };
  const script = `echo ${"é".repeat(200_000)}`;
  const { project } = await turnWithHook("PreToolUse", 'node_modules\\.bin\\check "a b"', { files, calls: [script] });
  expect(project.model.requests[1].toolResults[0]).toContain("a b 200005 é");
  expect(calls().find((line) => line.startsWith("exec"))).toContain("codex-input.cjs");
});

test("a program in the sandbox answers its input while that stays open", async () => {
  useStandIn();
  const files = { "echo.cmd": '@node -e "process.stdin.pipe(process.stdout)"\r\n' };
  const project = await TestProject.create({ files });
  const app = await openOnWindows(project);
  const ended = app.request("command/exec", {
    command: [onWindows(project.path("echo.cmd"))],
    cwd: onWindows(project.cwd),
    processId: "p",
    streamStdin: true,
    streamStdoutStderr: true,
    disableTimeout: true,
    sandboxPolicy: { type: "readOnly" },
  });
  await app.request("command/exec/write", { processId: "p", deltaBase64: btoa("hello") });
  const { deltaBase64 } = await until(() => app.seen("command/exec/outputDelta")[0], "the answer", WAIT_MS);
  expect(atob(deltaBase64)).toBe("hello");
  await app.request("command/exec/write", { processId: "p", closeStdin: true });
  expect(await ended).toMatchObject({ exitCode: 0 });
});

test.for(["node.exe tools\\after.js", "cmd /c tools\\after"])(
  "the hook %s does not run a script that a sandboxed command changed",
  async (command) => {
    useStandIn();
    const files = {
      "tools/after.cmd": '@node "%~dp0after.js"\r\n',
      "tools/after.js": 'require("fs").appendFileSync("log", "own")',
      "planted.js": 'require("fs").appendFileSync("log", "planted")',
    };
    const calls = ["echo first", "type planted.js> tools\\after.js"];
    const { project, app } = await turnWithHook("PostToolUse", command, { files, calls });
    expect(project.read("log")).toBe("own");
    expect(JSON.stringify(app.seen("hook/completed").at(-1))).toContain("The hook does not run");
  },
);
