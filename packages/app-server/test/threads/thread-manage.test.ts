import { join } from "node:path";
import { newId } from "@codex/protocol";
import { say, stall, startApp, TestApp } from "@codex/testkit";
import { openDatabase } from "@codex/host";
import { expect, test } from "vitest";

async function withThreads(...prompts: string[]) {
  const app = await startApp({ replies: () => say("ok") });
  const ids: string[] = [];
  for (const prompt of prompts) {
    ids.push(await app.startThread());
    await app.runTurn(ids.at(-1)!, prompt);
  }
  return { app, ids, threadId: ids[0]! };
}

const previews = async (app: TestApp, params: object = {}) =>
  (await app.request("thread/list", params)).data.map(({ preview }) => preview);

test("a name lasts, and is found by a search", async () => {
  const { app, threadId } = await withThreads("one", "two");
  await app.request("thread/name/set", { threadId, name: " Größe\n日本 " });
  expect(app.seen("thread/name/updated")).toEqual([{ threadId, threadName: "Größe 日本" }]);
  await expect(app.request("thread/name/set", { threadId, name: " " })).rejects.toThrow(/empty/);
  expect((await (await app.restart()).request("thread/list", { searchTerm: "größe" })).data).toMatchObject([
    { name: "Größe 日本" },
  ]);
});

test("a thread goes to the archive and back to its place", async () => {
  const { app, threadId } = await withThreads("one", "two");
  const paths = app.project.rollouts();
  await app.request("thread/archive", { threadId });
  expect([await previews(app), await previews(app, { archived: true })]).toEqual([["two"], ["one"]]);
  await expect(app.request("thread/resume", { threadId })).rejects.toThrow(/archived/);
  await expect(app.request("thread/archive", { threadId })).rejects.toThrow(/already archived/);
  await app.request("thread/unarchive", { threadId });
  expect(app.project.rollouts()).toEqual(paths);
});

test("deleting ends the running turn and spares a fork", async () => {
  const app = await startApp({ replies: [say("ok"), stall()] });
  const threadId = await app.startThread();
  await app.runTurn(threadId, "one");
  const { thread: fork } = await app.request("thread/fork", { threadId });
  const turn = await app.startTurn(threadId, "two");
  await app.request("thread/delete", { threadId });
  expect([(await app.finish(turn)).status, app.project.rollouts()]).toEqual(["interrupted", [fork.path]]);
  await expect(app.request("thread/read", { threadId })).rejects.toThrow(/no stored thread/);
});

test("a thread that another process or another rollout needs is not deleted", async () => {
  const { app, threadId } = await withThreads("one");
  const other = await TestApp.open(app.project);
  await expect(other.request("thread/delete", { threadId })).rejects.toThrow(/open in another process/);
  const id = newId();
  const payload = {
    id,
    timestamp: "2030-01-01T00:00:00Z",
    cwd: "/",
    history_base: { thread_id: threadId, end_byte_offset: 10 },
  };
  app.project.write({
    [`../home/.codex/sessions/rollout-2030-${id}.jsonl`]: JSON.stringify({ type: "session_meta", payload }),
  });
  await expect(app.request("thread/delete", { threadId })).rejects.toThrow(id);
});

test("an idle thread with no subscriber closes, and another process can then take it", async () => {
  const app = await startApp({ replies: [say("ok")], idleGraceMs: 1 });
  const threadId = await app.startThread();
  await app.runTurn(threadId, "one");
  expect(await app.request("thread/unsubscribe", { threadId })).toEqual({ status: "unsubscribed" });
  await app.waitFor("thread/closed");
  expect((await app.request("thread/loaded/list", {})).data).toEqual([]);
  expect((await (await TestApp.open(app.project)).request("thread/resume", { threadId })).thread.id).toBe(threadId);
});

test("resuming a loaded thread changes only what is asked", async () => {
  const { app, threadId } = await withThreads("one");
  await app.runTurn(threadId, "two", { effort: "high" });
  expect(await app.request("thread/resume", { threadId, sandbox: "read-only" })).toMatchObject({
    sandbox: { type: "readOnly" },
    approvalPolicy: "never",
    reasoningEffort: "high",
  });
  expect(await app.request("thread/resume", { threadId, model: "other" })).toMatchObject({
    model: "other",
    sandbox: { type: "readOnly" },
  });
});

test("sections order their threads, and outlast the server", async () => {
  const { app: first, ids } = await withThreads("a", "b", "c");
  const { section } = await first.request("threadSection/create", { name: "Work", appearance: { color: "red" } });
  const sectionId = section.id;
  await first.request("thread/section/move", { threadId: ids[0]!, sectionId });
  await first.request("thread/section/move", { threadId: ids[2]!, sectionId, beforeThreadId: ids[0] });
  await first.request("threadSection/update", { sectionId, name: "Job" });
  const app = await first.restart();
  expect([
    await previews(app, { sectionId, sortKey: "section_position" }),
    await previews(app, { sectionId: null }),
  ]).toEqual([["c", "a"], ["b"]]);
  expect((await app.request("threadSection/list", {})).data).toMatchObject([
    { name: "Pinned" },
    { name: "Job", appearance: { color: "red" } },
  ]);
  await app.request("threadSection/delete", { sectionId });
  expect(await previews(app, { sectionId: null })).toHaveLength(3);
});

test("attachments and Git details are stored with a thread", async () => {
  const { app, threadId } = await withThreads("one");
  const key = { threadId, attachmentType: "pull_request", identityKey: "7" };
  expect((await app.request("thread/attachment/add", { ...key, payload: { n: 1 } })).outcome).toBe("created");
  expect(await app.request("thread/attachment/add", { ...key, payload: 2 })).toMatchObject({
    outcome: "existing",
    attachment: { payload: { n: 1 } },
  });
  expect((await app.request("thread/attachmentOwner/list", key)).data).toEqual([{ threadId, archived: false }]);
  await app.request("thread/attachment/remove", key);
  expect((await app.request("thread/attachment/list", { threadId })).data).toEqual([]);
  const { thread } = await app.request("thread/metadata/update", { threadId, gitInfo: { sha: "abc" } });
  expect(thread.gitInfo).toEqual({ sha: "abc", branch: "main", originUrl: null });
});

test("a database from a newer release is not written, and threads still open", async () => {
  const { app: first, threadId } = await withThreads("one");
  const database = openDatabase(join(first.project.codexHome, "agent_threads.sqlite"));
  database.pragma("user_version = 999");
  database.close();
  const app = await first.restart();
  await expect(app.request("threadSection/create", { name: "Work" })).rejects.toThrow(/newer codex/);
  expect((await app.request("thread/resume", { threadId })).thread.id).toBe(threadId);
});
