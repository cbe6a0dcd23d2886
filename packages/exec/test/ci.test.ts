import { symlinkSync } from "node:fs";
import { applyPatch, callTool, needsSandbox, patchOf, runCodex, runCommand, say, TestProject } from "@codex/testkit";
import { expect, test } from "vitest";

const EDIT = applyPatch(patchOf("*** Add File: a.txt", "+x"));

test("a refused edit names the flag that allows it, and fails the run only when that is asked for", async () => {
  const project = await TestProject.create({ trusted: false, replies: (_, index) => (index % 2 ? say("ok") : EDIT) });
  const advice = "1 action was refused: a.txt. To allow that, run it with --sandbox workspace-write.";
  const plain = await runCodex(project, ["exec", "fix"]);
  expect([plain.status, plain.stderr]).toEqual([0, expect.stringContaining(`warning: ${advice}`)]);
  const gated = await runCodex(project, ["exec", "--fail-on-refusal", "--json", "--ephemeral", "fix"]);
  expect([gated.status, gated.stderr, gated.events.at(-1).type]).toEqual([3, `error: ${advice}\n`, "turn.completed"]);
  const allowed = await runCodex(project, ["exec", "--fail-on-refusal", "--sandbox", "workspace-write", "fix"]);
  expect([allowed.status, project.read("a.txt")]).toEqual([0, "x\n"]);
});

test("a write that the sandbox stops is a refusal, and a command that merely fails is not", async (context) => {
  needsSandbox(context);
  const replies = [runCommand("exit 1"), say("ok"), runCommand("touch b.txt"), say("ok")];
  const project = await TestProject.create({ trusted: false, replies });
  expect((await runCodex(project, ["exec", "--fail-on-refusal", "go"])).status).toBe(0);
  const run = await runCodex(project, ["exec", "--fail-on-refusal", "go"]);
  expect([run.status, run.stderr]).toEqual([3, expect.stringMatching(/refused: touch b.txt.*workspace-write/)]);
});

test("a sub-agent's refused edit counts", async () => {
  const parent = [callTool("spawn_agent", { message: "CHILD-TASK" }), callTool("wait_agent", {}), say("ok")];
  const child = [EDIT];
  const project = await TestProject.create({
    trusted: false,
    replies: ({ text }) => (text.includes("PARENT-TASK") ? parent : child).shift() ?? say("ok"),
  });
  const run = await runCodex(project, ["exec", "--fail-on-refusal", "PARENT-TASK"]);
  expect([run.status, run.stderr]).toEqual([3, expect.stringContaining("refused: a.txt")]);
});

const finding = (title, priority, path, start, end) => ({
  title,
  body: "See a[0] in {x}.",
  priority,
  code_location: { absolute_file_path: path, line_range: { start, end } },
});

async function reviewedProject() {
  const project = await TestProject.create({
    files: { "src/a b.ts": "x\n" },
    replies: () => {
      const findings = [
        finding("Minor", 3, "a b.ts", 0, 0),
        finding("[P1] Grave", null, project.path("src/a b.ts"), 4, 3),
      ];
      return say(JSON.stringify({ findings, overall_correctness: "patch is incorrect", overall_explanation: "Two." }));
    },
  });
  return { project, review: (...flags) => runCodex(project, ["review", "-C", "src", "--uncommitted", ...flags]) };
}

test("a review's findings come as data, and gate a build", async () => {
  const { review } = await reviewedProject();
  const common = { file: "src/a b.ts", body: "See a[0] in {x}." };
  const report = {
    verdict: "incorrect",
    summary: "Two.",
    findings: [
      { ...common, lines: { start: 3, end: 4 }, priority: 1, title: "Grave" },
      { ...common, lines: { start: 1, end: 1 }, priority: 3, title: "Minor" },
    ],
  };
  const json = await review("--format", "json", "--fail-on", "p0");
  expect([json.status, JSON.parse(json.stdout)]).toEqual([0, report]);
  const { status, events } = await review("--json");
  expect([status, events[0].type]).toEqual([0, "thread.started"]);
  expect(events.at(-1)).toMatchObject({ type: "turn.completed", review: report });
  const sarif = await review("--format", "sarif", "--fail-on", "P1");
  expect([sarif.status, sarif.stderr]).toEqual([3, expect.stringContaining("error: 1 finding is P1 or more urgent.")]);
  expect(JSON.parse(sarif.stdout).runs[0].results[0]).toEqual({
    ruleId: "P1",
    level: "error",
    message: { text: "Grave\n\nSee a\\[0\\] in {{x}}." },
    locations: [
      {
        physicalLocation: {
          artifactLocation: { uri: "src/a%20b.ts", uriBaseId: "%SRCROOT%" },
          region: { startLine: 3, endLine: 4 },
        },
      },
    ],
  });
  expect((await review("--fail-on", "high")).status).toBe(2);
});

test("a review in prose is asked for again, and never passes a gate", async () => {
  const replies = [say("A grave bug."), say("As I said."), say("Fine."), say('{"findings": []}')];
  const project = await TestProject.create({ replies });
  const review = () => runCodex(project, ["review", "--uncommitted", "--fail-on", "P1"]);
  expect(await review()).toMatchObject({ status: 1, stderr: expect.stringContaining("findings as data") });
  expect(await review()).toMatchObject({ status: 0, stdout: "No findings.\n" });
});

test("reads that run side by side are printed once each", async () => {
  const reads = ["a.txt", "b.txt", "c.txt"].map((path) => callTool("read_file", { path }));
  const project = await TestProject.create({
    files: { "a.txt": "a", "b.txt": "b", "c.txt": "c" },
    replies: [reads, say("ok")],
  });
  const { stderr } = await runCodex(project, ["exec", "go"]);
  expect(stderr.match(/\b[abc]\.txt/g).sort()).toEqual(["a.txt", "b.txt", "c.txt"]);
});

test("commands that run side by side are each named once, above their own output", async (context) => {
  needsSandbox(context);
  const replies = [[runCommand("sleep 1; echo $((1+1))"), runCommand("echo $((2+2))")], say("ok")];
  const project = await TestProject.create({ trusted: false, replies });
  const { stderr } = await runCodex(project, ["exec", "go"]);
  expect(stderr.match(/^(\$ .*| {2}\d)$/gm)).toEqual(["$ sleep 1; echo $((1+1))", "  2", "$ echo $((2+2))", "  4"]);
});

test("--continue finds a thread through any link to its folder, and --resume by its id", async () => {
  const project = await TestProject.create({ replies: (_, index) => say(`reply-${index}`) });
  for (const name of ["../one", "../two"]) symlinkSync(project.cwd, project.path(name));
  const { events } = await runCodex(project, ["exec", "--json", "-C", "../one", "go"]);
  await runCodex(project, ["exec", "-C", "../two", "--continue", "more"]);
  await runCodex(project, ["exec", "--resume", events[0].thread_id, "again"]);
  expect(project.model.requests[2].text).toMatch(/reply-0[^]*more[^]*reply-1[^]*again/);
  const misplaced = await runCodex(project, ["--continue", "exec", "x"]);
  expect([misplaced.status, misplaced.stderr]).toEqual([2, expect.stringContaining("Put it after exec.")]);
});
