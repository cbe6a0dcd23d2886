import { readdirSync } from "node:fs";
import { isRunning, runCodex, runCommand, say, startCodex, TestProject, until } from "@codex/testkit";
import { expect, test } from "vitest";

test("resume takes the newest thread of the folder, or a given one; fork leaves its source alone", async () => {
  const project = await TestProject.create({ replies: () => say("ok"), files: { "sub/keep": "" } });
  const recalled = async (...args: string[]) => {
    await runCodex(project, ["exec", ...args]);
    return project.model.requests.at(-1)?.text.match(/ask-\w/g);
  };
  const id = String((await runCodex(project, ["exec", "--json", "ask-a"])).events[0]?.thread_id);
  await runCodex(project, ["exec", "ask-b"]);
  await runCodex(project, ["exec", "--cd", "sub", "ask-c"]);
  await runCodex(project, ["exec", "--ephemeral", "ask-d"]);
  expect(await recalled("resume", "--last", "--all", "ask-e")).toEqual(["ask-c", "ask-e"]);
  expect(await recalled("resume", "--last", "ask-f")).toEqual(["ask-b", "ask-f"]);
  expect(await recalled("fork", id, "ask-g")).toEqual(["ask-a", "ask-g"]);
  expect(await recalled("resume", id, "ask-h")).toEqual(["ask-a", "ask-h"]);
});

test.for([
  ["SIGINT", 130],
  ["SIGTERM", 143],
] as const)("%s ends the command and leaves a thread that resumes", async ([signal, status]) => {
  const project = await TestProject.create({ replies: [runCommand("echo $$ > pid; sleep 600"), say("back")] });
  const run = startCodex(project, ["exec", "--yolo", "--json", "first"]);
  const pid = await until(() => project.read("pid"), "the command");
  run.child.kill(signal);
  await run.ended;
  expect([run.status, isRunning(pid)]).toEqual([status, false]);
  expect(run.events.at(-1)).toMatchObject({ type: "turn.failed", error: { kind: "interrupted" } });
  expect((await runCodex(project, ["exec", "resume", "--last", "again"])).stdout).toBe("back\n");
  expect(project.model.requests[1]?.toolResults).toEqual([expect.stringContaining("aborted")]);
});

test("a thread that was killed in a command resumes, and the command is not run again", async () => {
  const project = await TestProject.create({ replies: [runCommand("echo x >> count; sleep 1"), say("back")] });
  const run = startCodex(project, ["exec", "--yolo", "first"]);
  await until(() => project.read("count"), "the command");
  run.child.kill("SIGKILL");
  await run.ended;
  expect((await runCodex(project, ["exec", "--yolo", "resume", "--last", "again"])).stdout).toBe("back\n");
  expect(project.read("count")).toBe("x\n");
});

test("--json counts the tokens of the whole thread", async () => {
  const project = await TestProject.create({ replies: () => say("ok") });
  await runCodex(project, ["exec", "first"]);
  const { events } = await runCodex(project, ["exec", "resume", "--last", "--json", "again"]);
  expect(events.at(-1)).toMatchObject({ usage: { input_tokens: 20, output_tokens: 10 } });
});

test("resume reads standard input only where it has no prompt", async () => {
  const project = await TestProject.create({ replies: () => say("ok") });
  await runCodex(project, ["exec", "first"]);
  const { stderr } = await runCodex(project, ["exec", "resume", "--last", "ask-a"], { input: "ask-b" });
  expect(stderr).toContain("Standard input is left unread");
  await runCodex(project, ["exec", "resume", "--last"], { input: "ask-c" });
  expect(project.model.requests[2]?.text.match(/ask-\w/g)).toEqual(["ask-a", "ask-c"]);
});

test("resume takes the configured effort, as it takes the model", async () => {
  const project = await TestProject.create({ replies: () => say("ok"), config: 'model_reasoning_effort = "high"' });
  await runCodex(project, ["exec", "-c", "model_reasoning_effort=low", "first"]);
  await runCodex(project, ["exec", "resume", "--last", "again"]);
  expect(project.model.requests[1]?.body).toMatchObject({ reasoning: { effort: "high" } });
});

test.for([
  [[], /Interrupted\. To go on: codex exec resume [\da-f-]{36} /],
  [["--ephemeral"], /Interrupted\.\n$/],
] as const)("an interrupted exec %j names its own thread, if it is stored", async ([flags, advice]) => {
  const project = await TestProject.create({ replies: [runCommand("echo x > begun; sleep 600")] });
  const run = startCodex(project, ["exec", "--yolo", ...flags, "go"]);
  await until(() => project.read("begun"), "the command");
  run.child.kill("SIGINT");
  expect((await run.ended).stderr).toMatch(advice);
});

test("when the last event is printed, nothing more is written to the home folder", async () => {
  const project = await TestProject.create({ replies: [say("done")] });
  const run = startCodex(project, ["exec", "--json", "go"]);
  const stored = () => readdirSync(project.codexHome, { recursive: true, encoding: "utf8" }).toSorted();
  const atLastEvent = await new Promise((resolve) => {
    run.child.stdout.on("data", () => run.stdout.includes("turn.completed") && resolve(stored()));
  });
  await run.ended;
  expect(atLastEvent).toEqual(stored());
});
