import type { ReviewTarget } from "@codex/protocol";
import {
  applyPatch,
  itemsOf,
  patchOf,
  runCodex,
  say,
  stall,
  startApp,
  type TestApp,
  TestProject,
} from "@codex/testkit";
import { expect, test } from "vitest";

const finding = (title: string, priority: number | null) => ({
  title,
  body: "It breaks.",
  priority,
  code_location: { absolute_file_path: "/p/a.ts", line_range: { start: 3, end: 4 } },
});
const VERDICT = say(
  `\`\`\`json\n${JSON.stringify({ findings: [finding("Minor", 3), finding("[P0] Grave", 0)], overall_explanation: "Two bugs." })}\n\`\`\``,
);
const TEXT = "Two bugs.\n\n- [P0] Grave — /p/a.ts:3-4\n  It breaks.\n\n- [P3] Minor — /p/a.ts:3-4\n  It breaks.";

async function review(app: TestApp, threadId: string, target: ReviewTarget) {
  return app.finish({ turnId: (await app.request("review/start", { threadId, target })).turn.id });
}

test("a reviewer starts afresh and cannot write, and the thread gets its findings", async () => {
  const replies = [say("EARLIER"), applyPatch(patchOf("*** Add File: a", "+x")), VERDICT, say("ok")];
  const app = await startApp({ replies, config: 'review_model = "gpt-5.4"' });
  const threadId = await app.startThread();
  await app.runTurn(threadId, "work");
  const turn = await review(app, threadId, { type: "uncommittedChanges" });
  expect([itemsOf(turn, "exitedReviewMode")[0]?.review, turn.reply, app.project.read("a")]).toEqual([TEXT, TEXT, null]);
  expect([app.model.requests[1]?.body.model, app.model.requests[1]?.text.includes("EARLIER")]).toEqual([
    "gpt-5.4",
    false,
  ]);
  expect((await app.request("thread/read", { threadId, includeTurns: true })).thread.turns[1]?.items).toEqual(
    turn.items,
  );
  await app.runTurn(threadId, "fix it");
  expect(app.model.requests[3]?.text).toMatch(/EARLIER[^]*Grave/);
});

test("a branch is reviewed from its merge base, and one that does not exist is refused", async () => {
  const app = await startApp({ replies: [say("Looks fine.")] });
  const { project } = app;
  project.commitAll();
  const base = project.git("rev-parse", "HEAD").trim();
  project.commitAll("Ahead on main");
  project.git("checkout", "-b", "feature", base);
  project.commitAll("Feature");
  const threadId = await app.startThread();
  expect((await review(app, threadId, { type: "baseBranch", branch: "main" })).reply).toBe("Looks fine.");
  expect(app.model.requests[0]?.text).toContain(`git diff ${base}`);
  await expect(review(app, threadId, { type: "baseBranch", branch: "--all" })).rejects.toThrow(/no branch "--all"/);
  await expect(review(app, threadId, { type: "commit", sha: "abc123" })).rejects.toThrow(/no commit/);
});

test("an interrupted review still leaves review mode", async () => {
  const app = await startApp({ replies: [stall()] });
  const threadId = await app.startThread();
  const { turn } = await app.request("review/start", { threadId, target: { type: "custom", instructions: "Look" } });
  await expect(app.request("thread/compact/start", { threadId })).rejects.toThrow(/busy/);
  await app.request("turn/interrupt", { threadId, turnId: turn.id });
  expect((await app.finish({ turnId: turn.id })).items.map(({ type }) => type)).toEqual([
    "enteredReviewMode",
    "exitedReviewMode",
  ]);
});

test("codex review and exec review print the findings", async () => {
  const project = await TestProject.create({ replies: () => VERDICT });
  project.commitAll();
  expect((await runCodex(project, ["review", "--commit", "HEAD"])).stdout).toBe(`${TEXT}\n`);
  const { events } = await runCodex(project, ["exec", "--json", "review", "-"], { input: "FOCUS" });
  expect(events.map(({ type }) => type)).not.toContain("item.started");
  expect([events.at(-2), project.model.requests[1]?.text]).toMatchObject([
    { item: { text: TEXT } },
    expect.stringContaining("FOCUS"),
  ]);
  for (const args of [[], ["--uncommitted", "words"], ["--base", "a", "--commit", "b"], ["--title", "t", "words"]]) {
    expect((await runCodex(project, ["review", ...args])).status).toBe(2);
  }
});

test("a review with no verdict fails, and a finding with no priority is still a finding", async () => {
  const project = await TestProject.create({
    replies: [say(""), say(""), say(""), say(JSON.stringify({ findings: [finding("Odd", null)] }))],
  });
  expect(await runCodex(project, ["review", "look"])).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringContaining("sent an empty reply"),
  });
  expect((await runCodex(project, ["review", "look"])).stdout).toMatch(/^- \[P2\] Odd/);
});
