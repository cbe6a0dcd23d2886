import { callTool, say, startApp } from "@codex/testkit";
import { expect, test } from "vitest";

const answering = () => startApp({ replies: () => say("ok") });

test.for([
  ["thread/resume", { path: "/elsewhere" }, "thread/resume.path"],
  ["thread/list", { projectId: "p" }, "thread/list.projectId"],
  ["turn/start", { environments: [] }, "turn/start.environments"],
  ["turn/start", { input: [{ type: "image", fileId: "f" }] }, "turn/start.input.fileId"],
] as const)("%s with %j is refused by name", async ([method, params, name]) => {
  const app = await answering();
  const threadId = await app.startThread();
  const refusal = { code: -32600, message: expect.stringContaining(`${name} is not supported`) };
  await expect(app.request(method, { threadId, ...params })).rejects.toMatchObject(refusal);
  expect(app.model.requests).toEqual([]);
});

test("an inert parameter brings one warning, and a client's defaults bring none", async () => {
  const app = await answering();
  const defaults = { approvalsReviewer: "user", environments: null, experimentalRawEvents: false };
  await app.startThread({ ...defaults, runtimeWorkspaceRoots: [], serviceName: "an-editor" });
  expect(app.seen("configWarning")).toEqual([]);
  await app.startThread({ approvalsReviewer: "auto_review" });
  await app.startThread({ approvalsReviewer: "auto_review" });
  expect(app.seen("configWarning")).toMatchObject([{ summary: expect.stringContaining("approvalsReviewer") }]);
});

test("thread/list finds a thread's sub-agents, near or at any depth", async () => {
  const spawn = (name) => callTool("spawn_agent", { task_name: name, message: "work", model: name });
  const scripts = { "gpt-5.5": [spawn("child")], child: [spawn("grandchild")], grandchild: [] };
  const app = await startApp({
    config: "[agents]\nmax_depth = 2",
    replies: ({ body }) => scripts[body.model].shift() ?? say("done"),
  });
  const threadId = await app.startThread();
  await app.runTurn(threadId, "go");
  const names = async (params) => (await app.request("thread/list", params)).data.map((each) => each.agentNickname);
  expect(await names({ parentThreadId: threadId })).toEqual(["child"]);
  expect(await names({ ancestorThreadId: threadId })).toEqual(["grandchild", "child"]);
  await expect(names({ parentThreadId: threadId, ancestorThreadId: threadId })).rejects.toThrow(/not both/);
});

test("thread/list takes no folders to mean no threads, and refuses a cursor that it did not give", async () => {
  const app = await answering();
  await app.ask("one");
  await app.ask("two");
  expect((await app.request("thread/list", { cwd: [] })).data).toEqual([]);
  await expect(app.request("thread/list", { cursor: "junk" })).rejects.toThrow(/cursor "junk" is not valid/);
  for (const sortKey of ["created_at", "updated_at", "recency_at", "section_position"]) {
    const { nextCursor: cursor } = await app.request("thread/list", { sortKey, limit: 1 });
    expect((await app.request("thread/list", { sortKey, cursor })).data).toHaveLength(1);
  }
});
