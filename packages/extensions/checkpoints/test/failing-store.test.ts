// Nothing is destroyed unasked while the store is damaged or full.
import { callTool, needsSandbox, runCommand, say, startApp } from "@codex/testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { LargeFiles } from "../src/store/large-files.ts";

const opened = vi.hoisted(() => new Map());
vi.mock("@codex/host", async (original) => {
  const host = await original<typeof import("@codex/host")>();
  const openDatabase = (path, timeout) => opened.set(path, host.openDatabase(path, timeout)).get(path);
  return { ...host, openDatabase };
});

const patch = (text) => callTool("apply_patch", { input: `*** Begin Patch\n${text}\n*** End Patch` });
const CALLS = { edit: patch("*** Delete File: a"), command: runCommand("rm a") };
const FAILING_STEPS = "CREATE TRIGGER fails BEFORE INSERT ON steps BEGIN SELECT raise(FAIL, 'no'); END";
const FAULTS = {
  "damaged store": (database) => database.exec("ALTER TABLE contents RENAME TO lost"),
  "full store": (database) => database.pragma(`max_page_count = ${database.pragma("page_count", { simple: true })}`),
  "full disk": () => {
    const spy = vi.spyOn(LargeFiles.prototype, "roomOnDisk").mockReturnValue(0);
    onTestFinished(() => spy.mockRestore());
  },
};

/** With no sandbox, writes cannot be paused. */
async function run(calls, fault, thread, decision = "decline") {
  const app = await startApp({
    files: { a: "old" },
    replies: [patch("*** Add File: first\n+x"), say("ok"), ...calls, say("ok")],
  });
  const asked: unknown[] = [];
  for (const item of ["commandExecution", "fileChange"] as const)
    app.client.respondTo(`item/${item}/requestApproval`, ({ reason }) => (asked.push(reason), { decision }));
  const threadId = await app.startThread({ sandbox: "danger-full-access", approvalPolicy: "on-request", ...thread });
  await app.runTurn(threadId, "first");
  fault(opened.get(`${app.project.codexHome}/agent_checkpoints.sqlite`));
  await app.runTurn(threadId, "second");
  return { app, asked, left: app.project.read("a") };
}

const CASES = Object.keys(FAULTS).flatMap((fault) => Object.keys(CALLS).map((call) => [fault, call]));

test.for(CASES)("with a %s, the user is asked before the %s", async ([fault, call]) => {
  const { asked, left } = await run([CALLS[call]], FAULTS[fault], {});
  expect([left, asked]).toEqual(["old", [expect.stringMatching(/could not bring back.*(Free some space|Cannot use)/)]]);
});

test.for(Object.keys(CALLS))("with a full disk and nobody to ask, the %s destroys nothing", async (call, context) => {
  needsSandbox(context);
  const calls = [CALLS[call], patch("*** Add File: b\n+new")];
  const { app, left } = await run(calls, FAULTS["full disk"], { sandbox: "workspace-write", approvalPolicy: "never" });
  expect([left, app.project.read("b")]).toEqual(["old", "new\n"]);
  expect(app.model.requests.at(-1)?.text).toMatch(/could not bring back/);
});

test.for(Object.keys(CALLS))("the %s fails if the store does at the last moment, and its repeat asks", async (call) => {
  const fault = (database) => database.exec(FAILING_STEPS);
  const { app, asked, left } = await run([CALLS[call], CALLS[call]], fault, {}, "accept");
  expect(app.model.requests[3]?.text).toContain("The call did not run, since undo could not record it");
  expect([left, asked]).toEqual([null, [expect.stringContaining("could not bring back")]]);
});

test("what a command destroyed while the store was failing comes back, if there is room again within the turn", async () => {
  const app = await startApp({
    files: { a: "old" },
    replies: ({ toolResults }) => {
      const database = opened.get(`${app.project.codexHome}/agent_checkpoints.sqlite`);
      if (toolResults.length === 0) return runCommand("touch first");
      database.exec(toolResults.length === 1 ? FAILING_STEPS : "DROP TRIGGER fails");
      return toolResults.length === 1 ? runCommand("echo rm a | sh") : say("ok");
    },
  });
  await app.ask("go");
  expect([app.project.read("a"), app.seen("warning").length]).toEqual([null, 1]);
  await app.request("checkpoint/undo", { cwd: app.project.cwd });
  expect(app.project.read("a")).toBe("old");
});
