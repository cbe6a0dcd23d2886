import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync } from "node:fs";
import { text } from "node:stream/consumers";
import {
  CODEX_BIN,
  searchWeb,
  applyPatch,
  callTool,
  httpError,
  needsSandbox,
  patchOf,
  runCodex,
  runCommand,
  say,
  TestProject,
  think,
  usage,
} from "@codex/testkit";
import { expect, test } from "vitest";

const plan = (status: string) => callTool("update_plan", { plan: [{ step: "Edit", status }] });
const WORK = [
  [think("Consider."), say("Starting."), plan("in_progress"), runCommand("echo noise; exit 3")],
  [applyPatch(patchOf("*** Add File: a.txt", "+new line")), plan("completed")],
  [say("The answer."), usage({ input: 50, output: 7, cached: 20 })],
];

test("progress goes to stderr, and only the answer to stdout and the file", async () => {
  const project = await TestProject.create({ replies: WORK });
  const run = await runCodex(project, ["exec", "--yolo", "-o", "last.txt", "go"]);
  expect([run.status, run.stdout, project.read("last.txt")]).toEqual([0, "The answer.\n", "The answer."]);
  expect(run.stderr.split("\n").slice(2).join("\n")).toMatchInlineSnapshot(`
    "Consider.
    Starting.
    Plan
      [>] Edit
    $ echo noise; exit 3
      noise
      exit 3
    Added a.txt
      +new line
    Plan
      [x] Edit
    tokens used: 70 in (20 cached), 17 out, ~$0.0008
    "
  `);
});

test("a tool that fails says so in words, with the reason", async () => {
  const script = JSON.stringify({ calls: [{ name: "exec", arguments: { input: 'throw new Error("no " + "luck")' } }] });
  const project = await TestProject.create({ files: { "script.jsonl": `${script}\n{"text": "ok"}` } });
  const run = await runCodex(project, ["exec", "-c", "code_mode.enabled=true", "-m", "fake/script.jsonl", "go"]);
  expect(run.stderr).toMatch(/^Failed: Ran a script[^]*no luck/m);
});

test("--json reports each step", async () => {
  const project = await TestProject.create({ replies: WORK });
  const run = await runCodex(project, ["exec", "--yolo", "--json", "go"]);
  expect(run.events[0]).toEqual({ type: "thread.started", thread_id: expect.stringMatching(/^[\da-f-]{36}$/) });
  expect(run.stdout.replaceAll(project.cwd, "").split("\n").slice(1).join("\n")).toMatchInlineSnapshot(`
    "{"type":"turn.started"}
    {"type":"item.completed","item":{"id":"item_0","type":"reasoning","text":"Consider."}}
    {"type":"item.completed","item":{"id":"item_1","type":"agent_message","text":"Starting."}}
    {"type":"item.started","item":{"id":"item_2","type":"todo_list","items":[{"text":"Edit","completed":false}]}}
    {"type":"item.started","item":{"id":"item_3","type":"command_execution","command":"/bin/bash -lc 'echo noise; exit 3'","aggregated_output":"","exit_code":null,"status":"in_progress"}}
    {"type":"item.completed","item":{"id":"item_3","type":"command_execution","command":"/bin/bash -lc 'echo noise; exit 3'","aggregated_output":"noise\\n","exit_code":3,"status":"failed"}}
    {"type":"item.started","item":{"id":"item_4","type":"file_change","changes":[{"path":"/a.txt","kind":"add"}],"status":"in_progress"}}
    {"type":"item.completed","item":{"id":"item_4","type":"file_change","changes":[{"path":"/a.txt","kind":"add"}],"status":"completed"}}
    {"type":"item.updated","item":{"id":"item_2","type":"todo_list","items":[{"text":"Edit","completed":true}]}}
    {"type":"item.completed","item":{"id":"item_5","type":"agent_message","text":"The answer."}}
    {"type":"item.completed","item":{"id":"item_2","type":"todo_list","items":[{"text":"Edit","completed":true}]}}
    {"type":"turn.completed","usage":{"input_tokens":70,"cached_input_tokens":20,"cache_write_input_tokens":0,"output_tokens":17,"reasoning_output_tokens":0},"cost_usd":0.00077,"cost_basis":"estimated","turn_usage":{"input_tokens":70,"cached_input_tokens":20,"cache_write_input_tokens":0,"output_tokens":17,"reasoning_output_tokens":0},"turn_cost_usd":0.00077,"turn_cost_basis":"estimated"}
    "
  `);
});

test("a failure gives its kind, the usage so far and status 1, and leaves the answer file alone", async () => {
  const replies = [runCommand("true"), httpError(401, "Bad key test-model-key")];
  const project = await TestProject.create({ replies, files: { "last.txt": "earlier" } });
  const run = await runCodex(project, ["exec", "--yolo", "--experimental-json", "-o", "last.txt", "go"]);
  expect([run.status, project.read("last.txt")]).toEqual([1, "earlier"]);
  expect(run.events.at(-1)).toMatchObject({
    type: "turn.failed",
    error: { kind: "unauthorized" },
    usage: { input_tokens: 10 },
  });
  expect(run.stdout + run.stderr).not.toContain("test-model-key");
});

test("escape sequences from commands and the model never reach stderr", async () => {
  const replies = [[say("\u001b[2Jwipe"), runCommand(String.raw`printf '\033]0;title\007\033[31mred'`)], say("ok")];
  const { stderr } = await runCodex(await TestProject.create({ replies }), ["exec", "--yolo", "go"]);
  expect(stderr).toMatch(/wipe[^]*\n {2}red/);
  expect(stderr).not.toContain("\u001b");
});

test("--color and hide_agent_reasoning shape the progress", async () => {
  const project = await TestProject.create({
    replies: [[think("Private."), say("ok")]],
    config: "hide_agent_reasoning = true",
  });
  const { stderr, stdout } = await runCodex(project, ["exec", "--color", "always", "go"]);
  expect([stderr.includes("\u001b[2m"), stderr.includes("Private."), stdout]).toEqual([true, false, "ok\n"]);
});

test("a long answer arrives whole", async () => {
  const answer = "word ".repeat(200_000);
  const { stdout } = await runCodex(await TestProject.create({ replies: [say(answer)] }), ["exec", "go"]);
  expect(stdout.length).toBe(answer.length + 1);
});

test("--json names a search's call, and does not call a running command completed", async () => {
  const server = callTool("exec_command", { cmd: "sleep 600", yield_time_ms: 250 });
  const project = await TestProject.create({ replies: [[searchWeb("zod docs"), server], say("ok")] });
  const { events } = await runCodex(project, ["exec", "--yolo", "--json", "go"]);
  expect(events.filter(({ type }) => type === "item.completed").map(({ item }) => item)).toMatchObject([
    { type: "web_search", call_id: expect.any(String), query: "zod docs" },
    { type: "agent_message" },
  ]);
});

test.for([[[]], [["--json"]]])("output that cannot be written fails exec %j", async ([flags]) => {
  const project = await TestProject.create({ replies: [say("ok")], files: { "out.txt": "" } });
  const readOnly = openSync(project.path("out.txt"), "r");
  const child = spawn(process.execPath, [CODEX_BIN, "exec", ...flags, "go"], {
    cwd: project.cwd,
    env: project.env,
    stdio: ["ignore", readOnly, "pipe"],
  });
  closeSync(readOnly);
  const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, "close")]);
  expect([status, stderr]).toEqual([1, expect.stringContaining("Cannot write standard output")]);
});

test("a first command is shown before the read after it, though it waits for the sandbox's probe", async (context) => {
  needsSandbox(context);
  const calls = [runCommand("echo first"), callTool("list_dir", { path: "." })];
  const project = await TestProject.create({ replies: [calls, say("Done.")] });
  const { stdout } = await runCodex(project, ["exec", "--json", "--sandbox", "read-only", "go"]);
  const started = stdout.split("\n").filter((line) => line.includes('"item.started"'));
  expect(started.map((line) => line.includes("echo first"))).toEqual([true, false]);
});
