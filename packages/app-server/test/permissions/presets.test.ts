import { say, startApp } from "@codex/testkit";
import { expect, test } from "vitest";

const replies = () => say("ok");

test("added folders and the thread's own policy come back after other presets", async () => {
  const app = await startApp({ replies });
  const addDirs = [app.project.path("../extra")];
  const threadId = await app.startThread({ sandbox: "workspace-write", addDirs, approvalPolicy: "always" });
  const expected = { approvalPolicy: "always", sandbox: { type: "workspaceWrite", writableRoots: addDirs } };
  expect(await app.request("thread/resume", { threadId })).toMatchObject(expected);
  for (const permissionPreset of [":danger-full-access", ":read-only", ":workspace"])
    await app.request("thread/settings/update", { threadId, permissionPreset });
  expect(await app.request("thread/resume", { threadId })).toMatchObject(expected);
  await expect(app.request("thread/settings/update", { threadId, permissionPreset: "odd" })).rejects.toThrow('"odd"');
});

test("a fork with keepSettings has the settings of now, also when it ends at an earlier turn", async () => {
  const app = await startApp({ replies });
  const threadId = await app.startThread();
  await app.runTurn(threadId, "one");
  await app.runTurn(threadId, "two");
  const collaborationMode = { mode: "plan", settings: { model: "other" } } as const;
  const changes = {
    collaborationMode,
    effort: "high",
    serviceTier: "priority",
    permissionPreset: ":danger-full-access",
  };
  await app.request("thread/settings/update", { threadId, ...changes });
  const { thread, ...settings } = await app.request("thread/resume", { threadId });
  const copy = await app.request("thread/fork", { threadId, beforeTurnId: thread.turns[1]!.id, keepSettings: true });
  expect(copy).toMatchObject(settings);
  expect(copy.thread.turns).toHaveLength(1);
  await expect(app.request("thread/fork", { threadId, keepSettings: true, model: "x" })).rejects.toThrow("not both");
});

test.each([
  [true, "", ":workspace"],
  [false, "", ":read-only"],
  [false, 'sandbox_mode = "workspace-write"', ":workspace"],
  [false, 'default_permissions = ":danger-full-access"', ":danger-full-access"],
])("with trust %s and the config `%s`, the list of presets names %s as the default", async (trusted, config, id) => {
  const app = await startApp({ trusted, config });
  expect((await app.request("permissionPreset/list", { cwd: app.project.cwd })).defaultId).toBe(id);
});
