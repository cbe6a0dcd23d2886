import { once } from "node:events";
import { renameSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { KEY, runCommand, say, TestProject, TestTerminal, until } from "@codex/testkit";
import { describe, expect, onTestFinished, test } from "vitest";
import {
  makeCalls,
  onWindows,
  openOnWindows,
  runOnWindows,
  startTurn,
  terminalOptions,
  turnEnd,
  useStandIn,
  WAIT_MS,
} from "./wine.ts";

const GAPS = ["network", "shared-account", "other-users", "open-folders", "replaced-files"];
const GAPS_FILE = "sandbox/accepted-gaps.json";
const ACCEPTED = { [GAPS_FILE]: JSON.stringify({ version: 1, accepted: GAPS }) };
const storedGaps = (project) => JSON.parse(project.read(`${project.codexHome}/${GAPS_FILE}`))?.accepted;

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
    const project = await TestProject.create();
    const { status, stderr } = await runOnWindows(project, ["sandbox-setup", "--accept", GAPS.join()]);
    expect(storedGaps(project)).toBeUndefined();
    expect([status, stderr]).toEqual([1, expect.stringMatching(/administrator.*could not be set up: srt-win.*WSL2/s)]);
  });
});

describe("the sandbox's gaps", () => {
  const setUp = (project, ...flags) => runOnWindows(project, ["sandbox-setup", "--hide-tools", ...flags]);
  const doctor = async (app) => (await app.request("doctor/run", {})).checks.find(({ id }) => id === "sandbox");

  test("no command runs until each is accepted by name, and doctor reports them", async () => {
    const calls = useStandIn();
    const callsOf = (name) => calls().filter((line) => line.startsWith(name)).length;
    const { project, app, told } = await makeCalls([runCommand("echo ran> ran")], {
      thread: { sandbox: "workspace-write" },
    });
    expect(told).toEqual([expect.stringMatching(/did not run.*network: .*replaced-files: .*WSL2.*sandbox-setup/)]);
    expect(await app.request("windowsSandbox/readiness", {})).toEqual({ status: "updateRequired" });

    expect(await setUp(project, "--accept", "all")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("No gap is named all"),
    });
    expect(await setUp(project, "--allow-loopback", "--accept", GAPS.slice(1).join())).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/by DNS.*Nothing was changed.*--accept network,loopback\./s),
    });
    expect([callsOf("install"), callsOf("exec"), project.read("ran")]).toEqual([0, 0, null]);

    expect(await setUp(project, "--accept", GAPS.join(" "))).toMatchObject({ status: 0 });
    expect(await app.request("windowsSandbox/readiness", {})).toEqual({ status: "ready" });
    expect((await doctor(app)).detail).toContain(`You have accepted these gaps: ${GAPS.join(", ")}.`);
    expect([callsOf("install"), callsOf("exec")]).toEqual([1, 1]);

    expect(await runOnWindows(project, ["sandbox-setup", "--remove"])).toMatchObject({ status: 0 });
    expect(await doctor(app)).toMatchObject({ status: "fault", detail: expect.stringContaining("not been accepted") });
  });

  test.for([
    ["y", "The sandbox is set up", GAPS],
    ["n", "nothing was changed", GAPS.slice(1)],
  ])("at a terminal the set-up asks about a new one, and takes %s", async ([answer, result, stored]) => {
    useStandIn();
    const project = await TestProject.create({
      homeFiles: { [GAPS_FILE]: JSON.stringify({ version: 1, accepted: GAPS.slice(1) }) },
    });
    const options = { ...terminalOptions(project, {}, ["sandbox-setup", "--hide-tools"]), columns: 200 };
    const terminal = new TestTerminal(project, [], options);
    await until(() => terminal.screen.includes("Accept network? [y/N]"), "the question", WAIT_MS);
    terminal.press(answer + KEY.enter);
    await until(() => terminal.screen.includes(result), result, WAIT_MS);
    expect(storedGaps(project)).toEqual(stored);
  });
});

test("while a command runs, a replaced protected file gets its rule again, and a replaced hidden file ends the command", async () => {
  const calls = useStandIn();
  const project = await TestProject.create({
    files: {
      ".codexignore": "key\n",
      key: "old",
      ".mcp.json": "{}",
      "wait.js": 'require("fs").writeFileSync("started", "yes"); setTimeout(() => {}, 600_000)',
    },
    homeFiles: ACCEPTED,
    replies: [runCommand("node wait.js", { timeout_ms: 600_000 }), say("Done.")],
  });
  const replace = (name) => {
    writeFileSync(project.path("saved"), "{ }");
    renameSync(project.path("saved"), project.path(name));
  };
  const { app } = await startTurn(project, { sandbox: "workspace-write" });
  await until(() => project.read("started"), "the command", WAIT_MS);
  replace(".mcp.json");
  const grants = () => calls().filter((line) => line.startsWith("acl grant") && line.includes(".mcp.json"));
  await until(() => grants().length > 1, "the new rule", WAIT_MS);
  replace("key");
  await turnEnd(app);
  expect(project.model.requests[1].toolResults[0]).toContain("ended its running commands");
  expect(project.read(".mcp.json")).toBe("{ }");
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
      runCommand(`echo kept> %TEMP%\\note& node -p "os.homedir()"& node -p "os.tmpdir()"& type %TMP%\\note`, {
        timeout_ms: 60_000,
      }),
    ],
    {
      files,
      homeFiles: ACCEPTED,
      config: `sandbox_workspace_write.allowed_domains = ["${host}"]`,
      thread: { sandbox: "workspace-write" },
    },
  );
  expect(told).toEqual([
    expect.stringMatching(/code 3.*true http:\/\/127\.0\.0\.1:6008\d\s+served/s),
    expect.stringContaining("took back changes"),
    expect.stringContaining("cannot have a terminal"),
    expect.stringMatching(/(\S+codex-home-\w{16})\s+\1\\Temp\s+kept/),
  ]);
  expect([project.read(".codex/config.toml"), project.read(".git/commondir")]).toEqual([null, null]);

  const inProject = (name) => onWindows(project.path(name));
  const rules = JSON.parse(/\{.*/.exec(calls().find((line) => line.startsWith("acl grant")))[0]);
  expect(rules).toMatchObject({
    write: [inProject("."), inProject(".git"), /\S+codex-home-\w+/.exec(told[3])[0]],
    denyRead: [inProject("key")],
    denyWrite: expect.arrayContaining([inProject(".git/config")]),
  });
  expect(calls().find((line) => line.startsWith("exec"))).toMatch(/--write-restricted-token.*safe\.directory/);
  await until(() => calls().some((line) => line.startsWith("acl revoke")), "the grants to be taken back", 30_000);
});

async function turnWithHook(event, command, { files, calls }) {
  const project = await TestProject.create({
    files,
    homeFiles: {
      ...ACCEPTED,
      "hooks.json": JSON.stringify({ hooks: { [event]: [{ hooks: [{ type: "command", command }] }] } }),
    },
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
  const project = await TestProject.create({ files, homeFiles: ACCEPTED });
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
