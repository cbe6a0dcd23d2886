import { readFileSync, writeFileSync } from "node:fs";
import { runCodex, runCommand, say, startApp, TestApp, TestProject } from "@codex/testkit";
import { describe, expect, test } from "vitest";

const replies = () => say("ok");

describe("the approval policy", () => {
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
