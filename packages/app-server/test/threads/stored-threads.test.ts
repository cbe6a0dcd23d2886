import { appendFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  applyPatch,
  gate,
  patchOf,
  runCommand,
  say,
  searchWeb,
  startApp,
  TestApp,
  think,
  transcript,
  waitFor,
} from "@codex/testkit";
import { expect, test } from "vitest";

const numbered = (_: unknown, index: number) => say(`reply-${index}`);

test("a stored thread shows the items that were reported, and its next request extends the last", async () => {
  const work = [think("Hm."), searchWeb("docs"), runCommand("echo hi"), applyPatch(patchOf("*** Add File: a", "+x"))];
  const first = await startApp({ replies: [work, say("done"), say("more")] });
  const threadId = await first.startThread({
    developerInstructions: "DEVELOPER",
    baseInstructions: "BASE",
    model: "gpt-5.4",
  });
  const turn = await first.runTurn(threadId, "go", { effort: "high" });

  const app = await first.restart();
  const resumed = await app.request("thread/resume", { threadId, sandbox: "danger-full-access" });
  expect(resumed).toMatchObject({ model: "gpt-5.4", reasoningEffort: "high", cwd: app.project.cwd });
  expect(resumed.thread.turns).toMatchObject([{ id: turn.id, status: "completed", items: turn.items }]);
  await app.runTurn(threadId, "again");
  const [, before, after] = app.model.requests.map(({ body }) => body as { input: unknown[]; instructions: string });
  expect(after?.input.slice(0, -2)).toEqual(before?.input);
  expect(after?.instructions).toBe("BASE");
});

test("a rollout that ends in half a record, after a call with no result, resumes", async () => {
  const first = await startApp({ replies: numbered });
  const threadId = await first.startThread();
  await first.runTurn(threadId, "one");
  const app = await first.restart();
  const call = { type: "function_call", call_id: "lost", name: "exec_command", arguments: '{"cmd":"touch rerun"}' };
  appendFileSync(
    app.project.rollouts()[0]!,
    `${JSON.stringify({ type: "response_item", payload: call })}\n{"type":"resp`,
  );

  await app.request("thread/resume", { threadId });
  await app.runTurn(threadId, "two");
  expect(app.seen("warning")).toMatchObject([{ message: expect.stringContaining("damaged") }]);
  expect([app.model.requests[1]?.toolResults, app.project.read("rerun")]).toEqual([
    [expect.stringContaining("aborted")],
    null,
  ]);
  const { thread } = await (await app.restart()).request("thread/read", { threadId, includeTurns: true });
  expect(transcript(thread.turns)).toEqual(["one", "reply-0", "two", "reply-1"]);
});

test("a thread has one writer, and others can still read and fork it", async () => {
  const owner = await startApp({ replies: numbered });
  const threadId = await owner.startThread();
  const { id: lastTurnId } = await owner.runTurn(threadId, "shared");
  await owner.runTurn(threadId, "later");
  const other = await TestApp.open(owner.project);
  await expect(other.request("thread/resume", { threadId })).rejects.toThrow(/open in another process/);
  const { thread: fork } = await other.request("thread/fork", { threadId, lastTurnId });
  expect([fork.forkedFromId, transcript(fork.turns)]).toEqual([threadId, ["shared", "reply-0"]]);
  await other.runTurn(fork.id, "branch");
  expect(other.model.requests[2]?.text.match(/(?<=^|\n)(shared|later|branch)$/gm)).toEqual(["shared", "branch"]);
});

test("joining a running thread gives the turn so far", async () => {
  const held = gate();
  const app = await startApp({ replies: [[say("So far"), waitFor(held.opened)]] });
  const threadId = await app.startThread();
  await app.startTurn(threadId, "go");
  await app.waitFor("item/agentMessage/delta");
  const { thread } = await app.request("thread/resume", { threadId });
  expect([thread.status.type, thread.turns[0]?.status, transcript(thread.turns)]).toEqual([
    "active",
    "inProgress",
    ["go", "So far"],
  ]);
  held.open();
});

test("the list pages and filters, leaves out unused and ephemeral threads, and survives a corrupt index", async () => {
  const first = await startApp({ replies: numbered, files: { "sub/keep": "" } });
  await first.startThread();
  await first.ask("unstored words", { ephemeral: true });
  for (const text of ["apple", "pear"]) await first.ask(text);
  await first.ask("plum", { cwd: first.project.path("sub") });
  const app = await first.restart();
  writeFileSync(
    join(app.project.codexHome, "agent_index_1.sqlite"),
    "not a database, but long enough to be read as one",
  );

  const previews = async (params: object) =>
    (await app.request("thread/list", params)).data.map(({ preview }) => preview);
  const { nextCursor } = await app.request("thread/list", { limit: 2 });
  expect([await previews({ limit: 2 }), await previews({ cursor: nextCursor })]).toEqual([["plum", "pear"], ["apple"]]);
  expect(await previews({ cwd: app.project.cwd, sortDirection: "asc" })).toEqual(["apple", "pear"]);
  expect([await previews({ searchTerm: "PEA" }), await previews({ sourceKinds: ["exec"] })]).toEqual([["pear"], []]);
  expect(
    app.project
      .rollouts()
      .map((path) => readFileSync(path, "utf8"))
      .join(),
  ).not.toContain("unstored words");
});

test("a thread whose folder is gone still opens, and goes on in another", async () => {
  const first = await startApp({ replies: numbered, files: { "sub/keep": "" } });
  const threadId = await first.startThread({ cwd: first.project.path("sub") });
  await first.runTurn(threadId, "one");
  const app = await first.restart();
  rmSync(app.project.path("sub"), { recursive: true });
  await app.request("thread/resume", { threadId });
  await expect(app.startTurn(threadId, "two")).rejects.toThrow(/Cannot work in/);
  expect((await app.runTurn(threadId, "two", { cwd: app.project.cwd })).reply).toBe("reply-1");
});
