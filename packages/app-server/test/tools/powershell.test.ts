// PowerShell for Linux reads a script as it does on Windows.
import { needsProgram, runCommand, say, startApp } from "@codex/testkit";
import { beforeEach, expect, test } from "vitest";

beforeEach((context) => needsProgram(context, "pwsh"));

const inPowerShell = (script) => runCommand(script, { shell: "pwsh", timeout_ms: 25_000 });

test("a script keeps its quotes, its last comment and its program's exit code", async () => {
  const script = `Write-Output "é $(6 * 7)"\nnode -e 'process.exit(3)' # done`;
  const app = await startApp({ replies: [inPowerShell(script), inPowerShell("Get-Item missing"), say("Done.")] });
  await app.ask("go");
  expect(app.model.requests.at(-1).toolResults).toEqual([
    expect.stringMatching(/code 3\nOutput:\né 42/),
    expect.stringContaining("code 1"),
  ]);
});

test("undo brings back the ignored files that a script removed", async () => {
  const files = { ".gitignore": "data\nlogs\n", "data/deep/a.db": "a", "logs/b.log": "b", "src/c": "c" };
  const script = "Remove-Item -Recurse -Force .\\data, 'src'; Get-ChildItem logs | Remove-Item";
  const app = await startApp({ files, replies: [inPowerShell(script), say("Done.")] });
  const threadId = await app.startThread();
  await app.runTurn(threadId, "go");
  const contents = () => ["data/deep/a.db", "logs/b.log", "src/c"].map((name) => app.project.read(name));
  expect(contents()).toEqual([null, null, null]);
  await app.request("checkpoint/undo", { threadId });
  expect(contents()).toEqual(["a", "b", "c"]);
});
