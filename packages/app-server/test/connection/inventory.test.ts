import { readFileSync } from "node:fs";
import { say, startApp } from "@codex/testkit";
import { expect, test } from "vitest";

test("a method that is not supported says so, unlike one that does not exist", async () => {
  const app = await startApp();
  await expect(app.client.request("account/rateLimits/read", {})).rejects.toMatchObject({
    code: -32601,
    message: expect.stringContaining("ChatGPT account"),
    data: { type: "notSupported", method: "account/rateLimits/read" },
  });
  await expect(app.client.request("no/such", {})).rejects.toMatchObject({ code: -32601, data: undefined });
});

test("a thread has a summary by id or path, and no goal", async () => {
  const app = await startApp({ replies: [say("hi")] });
  const threadId = await app.startThread();
  await app.runTurn(threadId, "first words");
  const { summary } = await app.request("getConversationSummary", { conversationId: threadId });
  expect(summary).toMatchObject({ preview: "first words", cwd: app.project.cwd, gitInfo: { branch: "main" } });
  const later = await app.restart();
  const byPath = await later.request("getConversationSummary", { rolloutPath: summary.path });
  expect(byPath.summary.conversationId).toBe(threadId);
  await expect(later.request("getConversationSummary", { rolloutPath: "config.toml" })).rejects.toThrow(/no rollout/);
  expect(await later.request("thread/goal/get", { threadId })).toEqual({ goal: null });
  await expect(later.request("thread/goal/get", { threadId: "ghost" })).rejects.toMatchObject({ code: -32600 });
});

test("gitDiffToRemote has unpushed, uncommitted and untracked work, and leaves the index alone", async () => {
  const app = await startApp({ files: { ".gitignore": "ignored\n", "sub/a": "old\n" } });
  const { project } = app;
  const diffToRemote = () => app.request("gitDiffToRemote", { cwd: project.path("sub") });
  await expect(diffToRemote()).rejects.toThrow(/Push or fetch/);
  project.commitAll();
  await expect(diffToRemote()).rejects.toThrow(/Push or fetch/);
  project.git("update-ref", "refs/remotes/origin/main", "HEAD");
  const sha = project.git("rev-parse", "HEAD").trim();
  expect(await diffToRemote()).toEqual({ sha, diff: "" });

  project.write({ unpushed: "one\n" });
  project.commitAll();
  project.write({ "sub/a": "new\n", untracked: "two\n", ignored: "three\n" });
  const index = readFileSync(project.path(".git/index"));
  const result = await diffToRemote();
  expect([result.sha, result.diff.match(/^\+\w+$/gm)]).toEqual([sha, ["+new", "+one", "+two"]]);
  expect(readFileSync(project.path(".git/index"))).toEqual(index);
});
