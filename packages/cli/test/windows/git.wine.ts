import { readdirSync } from "node:fs";
import { join } from "node:path";
import { runCommand, say, TestProject } from "@codex/testkit";
import { beforeEach, expect, test } from "vitest";
import { runOnWindows, startTurn, turnEnd, useStandIn, WAIT_MS } from "./wine.ts";

const files = { "a.txt": "one\r\n", "sub/b.txt": "b" };

beforeEach(() => void useStandIn());

test("undo takes back a commit and a removed folder", async () => {
  const script = "echo two> a.txt& rd /s /q sub& git -c user.name=T -c user.email=t@example.com commit -qam second";
  const project = await TestProject.create({
    files,
    replies: [runCommand(script, { timeout_ms: WAIT_MS }), say("Done.")],
  });
  project.commitAll("first");
  const { app, threadId } = await startTurn(project, { sandbox: "workspace-write" });
  await turnEnd(app);
  expect(project.model.requests[1].toolResults[0]).toContain("code 0");
  expect(project.git("log", "--format=%s")).toBe("second\nfirst\n");
  expect(await app.request("checkpoint/undo", { threadId })).toMatchObject({ conflicts: [] });
  expect([project.git("log", "--format=%s"), project.read("a.txt"), project.read("sub/b.txt")]).toEqual([
    "first\n",
    "one\r\n",
    "b",
  ]);
});

test("a thread works in a worktree after its set-up command, and the work is merged", async () => {
  const project = await TestProject.create({
    files,
    config: 'sandbox_mode = "workspace-write"\nworktree.setup = "echo ready> setup.txt"',
    replies: [runCommand("type setup.txt sub\\b.txt& echo made> made.txt", { timeout_ms: WAIT_MS }), say("Done.")],
  });
  project.commitAll();
  const { stdout, stderr } = await runOnWindows(project, ["exec", "--worktree", "go"]);
  expect(stdout || stderr).toBe("Done.\n");
  expect(project.model.requests[1].toolResults[0]).toContain("ready");
  expect(project.read("made.txt")).toBeNull();
  const [name] = readdirSync(join(project.codexHome, "worktrees"));
  expect(await runOnWindows(project, ["worktree", "merge", name])).toMatchObject({ status: 0 });
  expect(project.read("made.txt")).toBe("made\r\n");
});
