import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import {
  CODEX_BIN,
  isRunning,
  runCodex,
  runCommand,
  say,
  startCodex,
  TestProject,
  until,
  waitFor,
} from "@codex/testkit";
import { expect, test } from "vitest";

function makePipe(path) {
  mkdirSync(dirname(path), { recursive: true });
  rmSync(path, { force: true });
  execFileSync("mkfifo", [path]);
}

test.each([
  ["HOME/config.toml", 1],
  ["HOME/.env", 0],
  ["HOME/hooks.json", 0],
  ["HOME/rules/a.rules", 1],
  [".codex/config.toml", 1],
  [".codexignore", 1],
  ["AGENTS.md", 0],
])("a named pipe at %s is named, and the run ends with %i", async (name, status) => {
  const project = await TestProject.create({ replies: [say("Done.")] });
  const path = project.path(name.replace("HOME", project.codexHome));
  makePipe(path);
  const stderr = expect.stringContaining(`${path}: it is a named pipe`);
  expect(await runCodex(project, ["exec", "go"])).toMatchObject({ status, stderr });
});

test("named pipes in place of files that a run can do without do not hold it up", async () => {
  const project = await TestProject.create({ replies: [runCommand("true"), say("Done.")] });
  for (const name of [".npmrc", ".codex/history.jsonl", ".codex/session_index.jsonl"])
    makePipe(join(project.home, name));
  makePipe(project.path(".git/packed-refs"));
  expect(await runCodex(project, ["exec", "go"])).toMatchObject({ status: 0, stdout: "Done.\n" });
});

test("a link to /dev/null is an empty file, and one to another device is refused", async () => {
  const project = await TestProject.create({ replies: [say("Done.")] });
  symlinkSync("/dev/null", project.path(".codexignore"));
  symlinkSync("/dev/zero", project.path("AGENTS.md"));
  const stderr = expect.stringContaining("AGENTS.md: it is a device");
  expect(await runCodex(project, ["exec", "go"])).toMatchObject({ status: 0, stderr });
});

test("a flag may name a pipe that a command writes, but not one that nothing does", async () => {
  const project = await TestProject.create();
  const script = `"$0" "$1" exec --output-schema <(sleep 0.5; echo '[]') go`;
  const options = { cwd: project.cwd, env: project.env, encoding: "utf8" } as const;
  expect(spawnSync("bash", ["-c", script, process.execPath, CODEX_BIN], options).stderr).toContain(
    "must hold a JSON object",
  );
  makePipe(project.path("schema"));
  expect((await runCodex(project, ["exec", "--output-schema", "schema", "go"])).stderr).toContain(
    "nothing was written",
  );
});

test("--timeout ends a wait for standard input", async () => {
  const run = await runCodex(await TestProject.create(), ["exec", "--timeout", "300ms", "-"], { input: null });
  expect(run).toMatchObject({ status: 1, stderr: expect.stringContaining("limit of 0.3 s, before its turn began") });
});

test.each([
  ["--timeout", 1],
  ["SIGTERM", 143],
])("%s ends a run, and the MCP server that holds up its start", async (how, status) => {
  const server =
    '{ command = "sh", args = ["-c", "echo $$ > pid; exec sleep 99"], required = true, startup_timeout_sec = 99 }';
  const project = await TestProject.create({ config: `mcp_servers.x = ${server}` });
  const run = startCodex(project, ["exec", ...(how === "--timeout" ? [how, "3"] : []), "go"]);
  const pid = await until(() => project.read("pid") || undefined, "the server");
  if (how === "SIGTERM") run.child.kill(how);
  expect((await run.ended).status).toBe(status);
  await until(() => !isRunning(pid), "the server's end");
});

test("a signal ends a run whose output nobody reads", async () => {
  const project = await TestProject.create({ replies: [say("word ".repeat(200_000))] });
  const { child } = startCodex(project, ["exec", "-o", "last", "--json", "go"]);
  child.stdout.pause();
  await until(() => project.read("last") || undefined, "the turn's end");
  child.kill("SIGHUP");
  expect(await new Promise((resolve) => child.on("exit", resolve))).toBe(129);
});

async function suspend({ child }, ms, meanwhile = () => {}) {
  child.kill("SIGSTOP");
  meanwhile();
  await sleep(ms);
  child.kill("SIGCONT");
}

test("a suspension counts against neither a command nor a stream", async () => {
  let answer;
  const command = runCommand("touch started; until test -e go; do sleep 0.1; done", { timeout_ms: 2000 });
  const replies = [command, [waitFor(new Promise((resolve) => (answer = resolve))), say("Done.")]];
  const project = await TestProject.create({
    replies,
    provider: "stream_idle_timeout_ms = 2000\nstream_max_retries = 0",
  });
  const run = startCodex(project, ["exec", "--sandbox", "danger-full-access", "go"]);
  await until(() => project.read("started") !== null, "the command");
  await suspend(run, 2500);
  project.write({ go: "" });
  await until(() => project.model.requests.length === 2, "the second request");
  await suspend(run, 2500, answer);
  expect(await run.ended).toMatchObject({ status: 0, stdout: "Done.\n" });
  expect(project.model.requests[1].toolResults[0]).toContain("exited with code 0");
});
