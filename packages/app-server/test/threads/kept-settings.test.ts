import { readFileSync, writeFileSync } from "node:fs";
import { needsSandbox, runCodex, runCommand, say, startApp, TestApp, TestProject } from "@codex/testkit";
import { describe, expect, test } from "vitest";

const replies = () => say("ok");

describe("the approval policy", () => {
  test("on-failure is reported as on-request, from the config and from a turn", async () => {
    const app = await startApp({ replies, config: 'approval_policy = "on-failure"' });
    const { thread, approvalPolicy } = await app.request("thread/start", { cwd: app.project.cwd });
    expect(approvalPolicy).toBe("on-request");
    await app.runTurn(thread.id, "go", { approvalPolicy: "on-failure" });
    expect((await app.request("thread/resume", { threadId: thread.id })).approvalPolicy).toBe("on-request");
  });

  test("is the config's for a thread that exec made, so a destructive command is asked about", async () => {
    const project = await TestProject.create({
      files: { "precious/a": "x" },
      replies: [say("first"), runCommand("rm -rf precious"), say("kept")],
    });
    const threadId = String((await runCodex(project, ["exec", "--json", "go"])).events[0]?.thread_id);
    const app = await TestApp.open(project);
    const resumed = await app.request("thread/resume", { threadId, sandbox: "danger-full-access" });
    expect(resumed.approvalPolicy).toBe("on-request");
    await app.runTurn(threadId, "tidy up");
    expect(project.read("precious/a")).toBe("x");
  });

  test("stays the thread's own after exec has added a turn", async () => {
    const first = await startApp({ replies });
    const threadId = await first.startThread({ approvalPolicy: "untrusted" });
    await first.runTurn(threadId, "go");
    await first.client.close();
    expect((await runCodex(first.project, ["exec", "resume", threadId, "more"])).status).toBe(0);
    const app = await TestApp.open(first.project);
    expect((await app.request("thread/resume", { threadId })).approvalPolicy).toBe("untrusted");
  });

  test("holds again when a client opens a loaded thread that ran unattended", async () => {
    const app = await startApp({ replies });
    const { thread, approvalPolicy } = await app.request("thread/start", { cwd: app.project.cwd, unattended: true });
    expect(approvalPolicy).toBe("never");
    await app.runTurn(thread.id, "go");
    expect((await app.request("thread/resume", { threadId: thread.id })).approvalPolicy).toBe("on-request");
    const unattended = await app.request("thread/resume", { threadId: thread.id, unattended: true });
    expect(unattended.approvalPolicy).toBe("never");
  });

  test("is not taken from a rollout of exec that says never", async () => {
    const project = await TestProject.create({ replies });
    const threadId = String((await runCodex(project, ["exec", "--json", "go"])).events[0]?.thread_id);
    const app = await TestApp.open(project);
    const path = (await app.request("thread/read", { threadId })).thread.path ?? "";
    const stored = readFileSync(path, "utf8");
    expect(stored).toContain('"approval_policy":"on-request"');
    writeFileSync(path, stored.replace('"approval_policy":"on-request"', '"approval_policy":"never"'));
    expect((await app.request("thread/resume", { threadId })).approvalPolicy).toBe("on-request");
  });
});

const READ_ONLY = { type: "readOnly", networkAccess: false } as const;
const FULL_ACCESS = 'sandbox_mode = "danger-full-access"';

/** A thread with one turn, and a new server that has not loaded it. */
async function storedThread(config, thread, turn = {}) {
  const first = await startApp({ replies, config, capabilities: { experimentalApi: true } });
  const threadId = await first.startThread(thread);
  await first.runTurn(threadId, "go", turn);
  return { app: await first.restart(), threadId };
}

describe("the sandbox", () => {
  test.for(["thread/resume", "thread/fork"] as const)("stays read-only after %s", async (method, context) => {
    needsSandbox(context);
    const first = await startApp({ config: FULL_ACCESS, replies: [say("a"), runCommand("touch made"), say("b")] });
    const threadId = await first.startThread({ sandbox: "read-only" });
    await first.runTurn(threadId, "go");
    const app = await first.restart();
    const { thread, sandbox } = await app.request(method, { threadId });
    await app.runTurn(thread.id, "write");
    expect([sandbox, app.project.read("made")]).toEqual([READ_ONLY, null]);
  });

  test.for([[{ type: "dangerFullAccess" }], [{ type: "workspaceWrite", writableRoots: ["/"], networkAccess: true }]])(
    "is no wider than the config's, though %j is stored",
    async ([sandboxPolicy]) => {
      const { app, threadId } = await storedThread("", {}, { sandboxPolicy });
      const { sandbox } = await app.request("thread/resume", { threadId });
      expect(sandbox).toMatchObject({ type: "workspaceWrite", writableRoots: [], networkAccess: false });
    },
  );

  test.for([{ sandbox: "workspace-write" }, { config: { sandbox_mode: "workspace-write" } }] as const)(
    "is widened by %j",
    async (options) => {
      const { app, threadId } = await storedThread("", { sandbox: "read-only" });
      expect((await app.request("thread/resume", { threadId, ...options })).sandbox.type).toBe("workspaceWrite");
    },
  );

  test("gets the network from a value for this run, and not from the config file", async () => {
    const config = "sandbox_workspace_write.network_access = true";
    const { app, threadId } = await storedThread(config, {}, { sandboxPolicy: { type: "workspaceWrite" } });
    expect((await app.request("thread/fork", { threadId })).sandbox).toMatchObject({ networkAccess: false });
    const options = { threadId, config: { "sandbox_workspace_write.network_access": true } };
    expect((await app.request("thread/fork", options)).sandbox).toMatchObject({ networkAccess: true });
  });

  test("stays narrow where no turn followed the change or the fork", async () => {
    const first = await startApp({ replies, config: FULL_ACCESS, capabilities: { experimentalApi: true } });
    const threadId = await first.startThread();
    await first.runTurn(threadId, "go");
    const fork = await first.request("thread/fork", { threadId, sandbox: "read-only" });
    await first.request("thread/settings/update", { threadId, sandboxPolicy: READ_ONLY });
    const app = await first.restart();
    expect((await app.request("thread/resume", { threadId })).sandbox).toEqual(READ_ONLY);
    expect((await app.request("thread/resume", { threadId: fork.thread.id })).sandbox).toEqual(READ_ONLY);
  });

  test("hides what its profile hid, and writes only where the config lets it", async (context) => {
    needsSandbox(context);
    const first = await startApp({
      files: { secret: "s3cret", "../extra/keep": "" },
      replies: [say("a"), say("b"), runCommand("cat secret; touch made ../extra/made"), say("c")],
    });
    const filesystem = { ":workspace_roots": { secret: "deny" }, [first.project.path("../extra")]: "write" };
    const config = { permissions: { own: { extends: ":workspace", filesystem } } };
    const threadId = await first.startThread({ sandbox: null, permissions: "own", config });
    await first.runTurn(threadId, "go");
    const second = await first.restart();
    await second.request("thread/resume", { threadId });
    await second.runTurn(threadId, "again");
    expect(JSON.stringify(second.seen("configWarning"))).toContain("profile own allows more");
    const app = await second.restart();
    await app.request("thread/resume", { threadId });
    await app.runTurn(threadId, "try");
    expect(app.model.requests[3]?.text).not.toContain("s3cret");
    expect(app.project.read("made")).toBe("");
    const stored = readFileSync(app.project.rollouts()[0] ?? "", "utf8").split("\n");
    expect(stored.findLast((line) => line.includes('"turn_context"'))).not.toContain("extra");
  });

  test("of exec resume is the thread's, unless a flag names one", async () => {
    const project = await TestProject.create({ replies });
    await runCodex(project, ["exec", "--sandbox", "read-only", "go"]);
    expect((await runCodex(project, ["exec", "resume", "--last", "more"])).stderr).toContain("read-only");
    const widened = await runCodex(project, ["exec", "--sandbox", "workspace-write", "resume", "--last", "more"]);
    expect(widened.stderr).toContain("workspace-write");
  });
});

test("opening a loaded thread with a config value changes only what that speaks of", async () => {
  const flags = { overrides: ['sandbox_mode="danger-full-access"', 'approval_policy="never"'] };
  const app = await startApp({ replies, flags });
  const threadId = await app.startThread({ config: { model_verbosity: "high" } });
  await app.runTurn(threadId, "go", { sandboxPolicy: READ_ONLY, approvalPolicy: "untrusted", serviceTier: "flex" });
  expect(await app.request("thread/resume", { threadId, config: { model_reasoning_effort: "low" } })).toMatchObject({
    sandbox: READ_ONLY,
    approvalPolicy: "untrusted",
    serviceTier: "flex",
    reasoningEffort: "low",
  });
  await app.runTurn(threadId, "more");
  expect(app.model.requests[1]?.body).toMatchObject({ text: { verbosity: "high" } });
  const widened = await app.request("thread/resume", { threadId, config: { sandbox_mode: "workspace-write" } });
  expect(widened.sandbox.type).toBe("workspaceWrite");
});

test("a resumed thread keeps its tier, summary and plan mode", async () => {
  const collaborationMode = { mode: "plan", settings: { model: "gpt-5.5", developer_instructions: "Plan well." } };
  const { app, threadId } = await storedThread("", {}, { serviceTier: "flex", summary: "detailed", collaborationMode });
  expect(await app.request("thread/resume", { threadId })).toMatchObject({ serviceTier: "flex", collaborationMode });
  await app.runTurn(threadId, "more");
  const { body } = app.model.requests[1] ?? {};
  expect(body).toMatchObject({ service_tier: "flex", reasoning: { summary: "detailed" } });
  expect(JSON.stringify(body).match(/<collaboration_mode>/g)).toHaveLength(1);
  await app.client.close();
  expect((await runCodex(app.project, ["exec", "resume", threadId, "more"])).stderr).toContain("is in plan mode");
});

test("the tier fast is sent as priority, and a thread that turned it off resumes without it", async () => {
  const first = await startApp({ replies, config: 'service_tier = "fast"' });
  const threadId = await first.startThread();
  for (const serviceTier of [undefined, "default", "fast", null]) await first.runTurn(threadId, "go", { serviceTier });
  const tiers = first.model.requests.map(({ body }) => body.service_tier);
  expect(tiers).toEqual(["priority", undefined, "priority", undefined]);
  const app = await first.restart();
  expect((await app.request("thread/resume", { threadId })).serviceTier).toBeNull();
});
