// The user's own programs, and the front ends.
import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import {
  applyPatch,
  callTool,
  KEY,
  runCommand,
  say,
  tempFolder,
  TestProject,
  TestTerminal,
  until,
} from "@codex/testkit";
import { expect, test } from "vitest";
import {
  makeCalls,
  NODE,
  onWindows,
  runOnWindows,
  setDefaultBrowser,
  startOnWindows,
  startTurn,
  terminalOptions,
  turnEnd,
  WAIT_MS,
} from "./wine.ts";

test("a hook reads its input, and blocks a command", async () => {
  const hook = {
    type: "command",
    command: `node -e "console.error('no ' + JSON.parse(fs.readFileSync(0)).tool_input.command); process.exit(2)"`,
  };
  const homeFiles = { "hooks.json": JSON.stringify({ hooks: { PreToolUse: [{ hooks: [hook] }] } }) };
  const project = await TestProject.create({ homeFiles, replies: [runCommand("echo ran> ran.txt"), say("Done.")] });
  await runOnWindows(project, ["exec", "--sandbox", "danger-full-access", "--dangerously-bypass-hook-trust", "go"]);
  expect(project.model.requests[1].toolResults[0]).toContain("no echo ran");
  expect(project.read("ran.txt")).toBeNull();
});

test("a patch and its undo change a file that a program has open, and a locked file stays whole", async () => {
  const patch = (name) => applyPatch(`*** Begin Patch\n*** Update File: ${name}\n@@\n-one\n+two\n*** End Patch`);
  // cmd lets nobody write the file that it gives as input.
  const ready = join(tempFolder(), "ready");
  const hold = `node -e "fs.openSync('open.txt'); fs.openSync(process.argv[1], 'w'); setTimeout(() => {}, 120000)" ${onWindows(ready)} < locked.txt`;
  const whenHeld = () => until(() => existsSync(ready), "the files to be open", WAIT_MS).then(() => patch("open.txt"));
  const { project, app, threadId, told } = await makeCalls(
    [runCommand(hold, { yield_time_ms: 250 }), whenHeld, patch("locked.txt")],
    { files: { "open.txt": "one\r\n", "locked.txt": "one\r\n" } },
  );
  expect([project.read("open.txt"), project.read("locked.txt")]).toEqual(["two\r\n", "one\r\n"]);
  expect(told[2]).toMatch(/locked\.txt.*(busy|in use)/i);
  await app.request("checkpoint/undo", { threadId });
  expect(project.read("open.txt")).toBe("one\r\n");
});

test("what is typed reaches a command in a ConPTY", async () => {
  const { project } = await makeCalls([
    runCommand('cmd /v:on /c "set /p word=<CON& echo got !word!> typed.txt"', { tty: true, yield_time_ms: 2000 }),
    ({ toolResults }) =>
      callTool("write_stdin", {
        session_id: Number(/session ID (\d+)/i.exec(toolResults[0])[1]),
        chars: "hello\n",
        yield_time_ms: 30_000,
      }),
  ]);
  expect(project.read("typed.txt")).toBe("got hello\r\n");
});

test("in PowerShell a script keeps its text and its exit code, a hook blocks, and a removal is asked about and undone", async () => {
  const reasons = [];
  const hook = {
    type: "command",
    command: `node -e "console.error('no ' + JSON.parse(fs.readFileSync(0)).tool_name); process.exit(2)"`,
  };
  const project = await TestProject.create({
    files: { "data/a.db": "a", ".gitignore": "data\n" },
    homeFiles: { "hooks.json": JSON.stringify({ hooks: { PreToolUse: [{ matcher: "apply_patch", hooks: [hook] }] } }) },
    replies: [
      runCommand(`Write-Output "é $(6 * 7)"\nRemove-Item -Recurse .\\data; node -e "process.exit(3)"`, {
        timeout_ms: WAIT_MS,
      }),
      applyPatch("*** Begin Patch\n*** Add File: b.txt\n+b\n*** End Patch"),
      say("Done."),
    ],
  });
  const programs = tempFolder({ "PowerShell/keep": "" });
  symlinkSync(process.env.WINDOWS_POWERSHELL, join(programs, "PowerShell/7"));
  const quiet = {
    POWERSHELL_TELEMETRY_OPTOUT: "1",
    POWERSHELL_UPDATECHECK: "Off",
    DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1",
  };
  Object.assign(project.env, quiet, { TEST_PROGRAM_FILES: onWindows(programs) });
  await runOnWindows(project, ["hooks", "trust", "--all"]);
  const { app, threadId } = await startTurn(project, { approvalPolicy: "on-request" }, (opened) =>
    opened.client.respondTo(
      "item/commandExecution/requestApproval",
      ({ reason }) => (reasons.push(reason), { decision: "accept" }),
    ),
  );
  await turnEnd(app);
  expect(JSON.stringify(project.model.requests[0].body)).toContain("Shell: pwsh.exe");
  expect(reasons).toEqual([expect.stringContaining("may destroy work")]);
  expect(project.model.requests.at(-1).toolResults).toEqual([
    expect.stringMatching(/code 3.*é 42/s),
    expect.stringContaining("no apply_patch"),
  ]);
  expect(project.read("data/a.db")).toBeNull();
  await app.request("checkpoint/undo", { threadId });
  expect(project.read("data/a.db")).toBe("a");
});

test("the page is served, and opens in the default browser", async () => {
  const folder = tempFolder({ "browser.js": 'require("fs").writeFileSync(__dirname + "/opened", process.argv[2])' });
  const opened = join(folder, "opened");
  setDefaultBrowser(`"${NODE}" ${onWindows(join(folder, "browser.js"))} "%1"`);
  const { socket, ended } = await startOnWindows(await TestProject.create(), ["web", "--port", "0"]);
  const address = await until(() => existsSync(opened) && readFileSync(opened, "utf8"), "the address", WAIT_MS);
  expect(await (await fetch(address)).text()).toContain("<script");
  socket.resetAndDestroy();
  await ended;
});

test("the chat takes a message from an external editor, and shows the reply", async () => {
  const files = { "../edit.js": `require("fs").writeFileSync(process.argv[2], "from the editor\\r\\n")` };
  const project = await TestProject.create({ files, replies: [say("Hello there.")] });
  const EDITOR = `"${NODE}" ${onWindows(project.path("../edit.js"))}`;
  const terminal = new TestTerminal(project, [], terminalOptions(project, { EDITOR }));
  const shows = (text) => until(() => terminal.screen.includes(text), text, 30_000).catch(() => terminal.shows(text));
  await shows("gpt-5.5");
  terminal.press(KEY.ctrl("g"));
  await shows("from the editor");
  terminal.press(KEY.enter);
  await shows("Hello there.");
});
