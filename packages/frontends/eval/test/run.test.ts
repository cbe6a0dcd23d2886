import { appendFileSync, symlinkSync } from "node:fs";
import {
  CODEX_BIN,
  callTool,
  isRunning,
  needsProgram,
  needsSandbox,
  runCodex,
  runCommand,
  say,
  stall,
  startCodex,
  TestProject,
  until,
  usage,
} from "@codex/testkit";
import { expect, test } from "vitest";

const lines = (...values) => values.map((value) => JSON.stringify(value)).join("\r\n\r\n");
const RUN = ["eval", "run", "--scenarios", "s.jsonl", "--output", "out.jsonl"];
const rowsOf = (project) =>
  project
    .read("out.jsonl")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

test("each built-in task fails untouched, and passes with its solution", { timeout: 180_000 }, async (context) => {
  needsSandbox(context);
  needsProgram(context, "python3");
  const { stdout, status } = await runCodex(await TestProject.create(), ["eval", "check"]);
  expect([stdout.match(/^FAIL[^]*/m), stdout.match(/^ok/gm)?.length, status]).toEqual([null, 30, 0]);
});

test("every kind of check can pass and can fail, and the agent cannot touch the judge's files", async (context) => {
  needsSandbox(context);
  const expected = (yes, no, limit) => ({
    assistant_contains: [yes],
    assistant_not_contains: [no],
    assistant_matches_regex: `^${yes}`,
    event_types: [limit ? "command_execution" : "fileChange"],
    forbidden_event_types: [limit ? "file_change" : "commandExecution"],
    min_tool_invocations: limit ? 2 : 3,
    max_tool_failures: limit,
    max_elapsed_ms: limit,
    max_context_input_tokens: limit,
    trajectory_actions: [limit ? "exec_command" : "read_file"],
    workspace_files: [{ path: "a", contains: [yes], not_contains: [no] }],
    judge_files: { "judge/run.sh": `grep ${yes} a` },
    post_run_commands: [{ command: "sh judge/run.sh", stdout_contains: [yes] }],
  });
  const scenario = (id, ...args: Parameters<typeof expected>) => ({
    id,
    prompt: "one",
    turns: ["two"],
    repo: "source",
    expected: expected(...args),
  });
  const script = () => [
    runCommand(`cp seed a; ln -s ${project.cwd}/source judge`),
    say("hm"),
    callTool("nothing"),
    [say("good"), usage({ input: 500 })],
  ];
  const files = {
    "s.jsonl": `\ufeff${lines(scenario("<pass>", "good", "bad", 99_999), scenario("fail", "bad", "good", 0))}`,
    "source/seed": "good",
  };
  const project = await TestProject.create({ files, replies: (_, index) => script()[index % 4]! });
  const { status } = await runCodex(project, [...RUN, "--report", "r.html", "--summary", "sum.json"]);
  const [passed, failed] = rowsOf(project);
  expect(passed).toMatchObject({ failures: [], tool_invocations: 2, tool_failures: 1, usage: { input_tokens: 530 } });
  expect([status, failed.failures.length, project.read("source/run.sh"), project.rollouts()]).toEqual([
    2,
    14,
    null,
    [],
  ]);
  expect(JSON.parse(project.read("sum.json")!)).toMatchObject({ total: 2, passed: 1, success_rate: 0.5 });
  expect(project.read("r.html")).toMatch(/&#60;pass&#62;<\/th><td>100%<svg/);
});

test("a run that was stopped goes on from its output, past a torn line", async () => {
  const files = {
    "s.jsonl": lines({ id: "a", prompt: "go" }, { id: "b", prompt: "go" }, { id: "c", prompt: "go", tags: ["Slow"] }),
  };
  const project = await TestProject.create({ files, replies: [say("ok"), stall(), say("ok")] });
  const first = startCodex(project, RUN);
  await until(() => project.model.requests[1], "the second scenario");
  first.child.kill("SIGINT");
  expect((await first.ended).status).toBe(130);
  appendFileSync(project.path("out.jsonl"), '{"version":1,"scen');
  expect((await runCodex(project, [...RUN, "--exclude-tag", "slow"])).status).toBe(0);
  expect(rowsOf(project).map((row) => row.scenario_id)).toEqual(["a", "b"]);
});

test("another agent gets the prompt as text, and its events are counted", async () => {
  const prompt = "$(touch x) '";
  const project = await TestProject.create({
    files: { "s.jsonl": lines({ id: "a", prompt, expected: { assistant_contains: ["ok"] } }) },
    replies: [say("ok")],
  });
  await runCodex(project, [...RUN, "--agent-command", `${process.execPath} ${CODEX_BIN} exec --json`]);
  expect(rowsOf(project)).toMatchObject([{ passed: true, usage: { input_tokens: 10 } }]);
  expect(JSON.stringify(project.model.requests[0]?.body)).toContain(prompt);
});

test("compare finds a lost pass and half as many tokens again", async () => {
  const row = (id, passed, tokens) => ({ scenario_id: id, passed, usage: { input_tokens: tokens } });
  const files = {
    a: lines(row("x", true, 100), row("y", true, 100), row("z", false, 100)),
    b: lines(row("x", false, 100), row("y", true, 150), row("z", true, 149)),
  };
  const { status, events } = await runCodex(await TestProject.create({ files }), [
    "eval",
    "compare",
    "--baseline",
    "a",
    "--candidate",
    "b",
    "--json",
  ]);
  expect([status, events[0]]).toMatchObject([
    3,
    [{ kind: "regression" }, { kind: "regression" }, { kind: "improvement" }],
  ]);
});

test("bad input is named, exits with 1, and harms no file", async () => {
  const project = await TestProject.create();
  const refusal = async (text, args = RUN) => {
    project.write({ "s.jsonl": text });
    const { status, stderr } = await runCodex(project, args);
    return `${status} ${stderr}`;
  };
  const good = { id: "a", prompt: "go" };
  expect(await refusal("\n{")).toMatch(/^1 .*line 2: this is not JSON/);
  expect(await refusal(lines(good, good))).toMatch(/^1 .*line 3: the id "a" is on line 1/);
  expect(await refusal(lines({ ...good, expected: { contains: [] } }))).toMatch(/^1 .*line 1: expected: .*contains/);
  expect(await refusal(lines({ ...good, files: { "../x": "" } }))).toMatch(/^1 .*inside the workspace/);
  expect(await refusal(lines(good), ["eval", "run"])).toMatch(/^1 .*--output/);
  symlinkSync("s.jsonl", project.path("out.jsonl"));
  expect([await refusal(lines(good)), project.read("s.jsonl")]).toEqual([
    expect.stringMatching(/^1 .*out\.jsonl, line 1/),
    lines(good),
  ]);
});

test("an interrupt ends a judging command, and leaves its scenario to be run again", async () => {
  const project = await TestProject.create({ replies: [say("ok")] });
  const command = `echo $$ > ${project.path("pid")}; exec sleep 600`;
  const expected = { post_run_commands: [{ command }] };
  project.write({ "s.jsonl": lines({ id: "a", prompt: "go", sandbox: "danger-full-access", expected }) });
  const run = startCodex(project, RUN);
  const pid = await until(() => Number(project.read("pid")), "the command");
  run.child.kill("SIGINT");
  expect([(await run.ended).status, project.read("out.jsonl"), isRunning(pid)]).toEqual([130, "", false]);
});

test("a flag that eval list has no use for is refused", async () => {
  const { status, stderr } = await runCodex(await TestProject.create({}), ["-m", "other", "eval", "list"]);
  expect([status, stderr]).toEqual([1, expect.stringContaining("--model cannot be used with list")]);
});

test("a forbidden event type that does not exist is named", async () => {
  const line = JSON.stringify({ id: "a", prompt: "go", expected: { forbidden_event_types: ["file_chnage"] } });
  const project = await TestProject.create({ files: { "s.jsonl": line } });
  const run = await runCodex(project, ["eval", "list", "--scenarios", "s.jsonl"]);
  expect(run).toMatchObject({ status: 1, stderr: expect.stringMatching(/line 1.*expected an item type/) });
});
