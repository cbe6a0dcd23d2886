import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import {
  CODEX_BIN,
  isRunning,
  type Run,
  runCodex,
  runCommand,
  say,
  spawned,
  startCodex,
  TestApp,
  TestProject,
  until,
} from "@codex/testkit";
import { expect, test } from "vitest";

const HELLO = { id: "hello", method: "initialize", params: { clientInfo: { name: "test", version: "1" } } };
const line = (message: object) => `${JSON.stringify(message)}\n`;
const response = (run: Run, id: unknown) =>
  until(() => run.events.find((event) => event.id === id), `response ${String(id)}`);
const codes = (run: Run) => run.events.map((event) => (event.error as { code: number } | undefined)?.code);

const openSpawned = (project, args) => TestApp.open(project, { transport: spawned(project, args) });

test("a turn runs, with the flags that editors pass and a line separator in the text", async () => {
  const project = await TestProject.create({ replies: [say("a\u2028b")] });
  const app = await openSpawned(project, [
    "-s",
    "read-only",
    "-m",
    "chosen",
    "app-server",
    "--stdio",
    "--analytics-default-enabled",
  ]);
  const { thread, model, sandbox } = await app.request("thread/start", { cwd: project.cwd });
  expect([thread.source, model, sandbox.type]).toEqual(["vscode", "chosen", "readOnly"]);
  expect((await app.runTurn(thread.id, "c\u2028d")).reply).toBe("a\u2028b");
  expect(project.model.requests[0]?.text).toContain("c\u2028d");
});

test("each bad line gets an error, and what was asked before the input ended is answered", async () => {
  const input = `{"id":\n\n[1]\n${line(HELLO)}${JSON.stringify({ id: 2, method: "thread/list" })}`;
  const run = await runCodex(await TestProject.create(), ["app-server"], { input });
  expect(codes(run)).toEqual([-32700, -32600, undefined, undefined]);
  expect(run.events.at(-1)).toMatchObject({ id: 2, result: { data: [] } });
  expect(run.status).toBe(0);
});

test("a message over 64 MB is refused without being kept", async () => {
  const run = startCodex(await TestProject.create(), ["app-server"], { input: null });
  const megabyte = Buffer.alloc(1024 * 1024, "x");
  for (let sent = 0; sent < 400; sent++) {
    if (!run.child.stdin.write(megabyte)) await once(run.child.stdin, "drain");
  }
  run.child.stdin.write(`\n${line(HELLO)}`);
  await response(run, "hello");
  expect(run.events).toMatchObject([
    { id: null, error: { message: expect.stringContaining("64 MB") as string } },
    { id: "hello" },
  ]);
  const peakKb = Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${run.child.pid}/status`, "utf8"))?.[1]);
  expect(peakKb).toBeLessThan(300 * 1024);
});

test.for(["closed input", "SIGTERM"] as const)("%s ends the server and its command", async (how) => {
  const project = await TestProject.create({
    replies: [runCommand("echo $$ > pid; exec sleep 40", { yield_time_ms: 30_000 })],
  });
  const run = startCodex(project, ["--yolo", "app-server"], { input: null });
  run.child.stdin.write(line(HELLO) + line({ id: 1, method: "thread/start" }));
  const { thread } = (await response(run, 1)).result as { thread: { id: string } };
  run.child.stdin.write(
    line({ id: 2, method: "turn/start", params: { threadId: thread.id, input: [{ type: "text", text: "go" }] } }),
  );
  const pid = await until(() => project.read("pid")?.trim(), "the command");
  if (how === "closed input") run.child.stdin.end();
  else run.child.kill(how);
  expect((await run.ended).status).toBe(0);
  await until(() => !isRunning(pid), "the command to end");
});

test("a server that cannot start tells its client why", async () => {
  const project = await TestProject.create();
  await expect(openSpawned(project, ["app-server", "--startup-oauth"])).rejects.toThrow(/status 2.*--startup-oauth/);
});

test("the example in the docs runs a turn with an approval", async () => {
  const escalated = runCommand("touch made", { sandbox_permissions: "require_escalated", justification: "To write." });
  const project = await TestProject.create({ replies: [escalated, say("It is made.", { chunk: 3 })] });
  const example = join(import.meta.dirname, "../../../docs/examples/client.mjs");
  const running = promisify(execFile)(process.execPath, [example, "go"], {
    cwd: project.cwd,
    env: { ...project.env, CODEX: CODEX_BIN },
  });
  running.child.stdin?.end("y\n");
  expect((await running).stdout).toMatch(/^Allow .*touch made.*\[y\/N\] It is made\.\n$/);
  expect(project.read("made")).toBe("");
});
