// The methods that the web page needs, and that the terminal does not.
import { statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { callTool, runCommand, say, startApp, usage } from "@codex/testkit";
import { expect, test } from "vitest";

test("a turn's diff and usage are there after a restart, whatever happened to the files", async () => {
  const first = await startApp({
    config: 'models."gpt-5.5".price = { input = 1, output = 2 }',
    files: { a: "old\n", ".gitignore": "b", ".codexignore": ".env" },
    replies: [
      [
        callTool("edit_file", { path: "a", old_text: "old", new_text: "new" }),
        runCommand("echo 1 > b; echo SECRET > .env"),
        usage({ input: 1000 }),
      ],
      [say("ok"), usage({ input: 2000, output: 500 })],
      [say("ok"), usage({ input: 4000 })],
    ],
  });
  const threadId = await first.startThread();
  const { id: turnId } = await first.runTurn(threadId, "change");
  await first.runTurn(threadId, "talk");
  first.project.write({ a: "mine\n" });
  const app = await first.restart();
  expect((await app.request("checkpoint/diff", { threadId, turnId })).changes).toMatchObject([
    { path: app.project.path("a"), diff: expect.stringContaining("-old\n+new") },
    { path: app.project.path("b"), kind: { type: "add" }, diff: "1\n" },
  ]);
  expect((await app.request("thread/usage/list", { threadId })).data).toMatchObject([
    { turnId, contextTokens: 2500, usage: { inputTokens: 3000, outputTokens: 500 }, costUsd: expect.closeTo(0.004, 6) },
    { contextTokens: 4000, usage: { inputTokens: 4000, outputTokens: 0 }, costUsd: expect.closeTo(0.004, 6) },
  ]);
});

test("a settings file keeps its line endings, and is not written if it has changed, is broken or lies elsewhere", async () => {
  const app = await startApp({ files: { "AGENTS.override.md": "\ufeffone\r\ntwo\r\n" } });
  const { cwd, codexHome } = app.project;
  const list = async (kind) => (await app.request("settingsFile/list", { cwd, kind })).data;
  const write = (kind, { path, version }, text) =>
    app.request("settingsFile/write", { cwd, kind, path, text, expectedVersion: version });
  const [own, shared] = await list("instructions");
  expect([own, shared]).toMatchObject([
    { scope: "user", path: join(codexHome, "AGENTS.md"), text: "" },
    { scope: "project", text: "one\ntwo\n" },
  ]);
  await write("instructions", shared!, "one\nthree\n");
  expect(app.project.read("AGENTS.override.md")).toBe("one\r\nthree\r\n");
  await expect(write("instructions", shared!, "late")).rejects.toThrow(/has changed since/);
  await expect(write("instructions", { ...own!, path: join(codexHome, "other") }, "x")).rejects.toThrow(
    /is not one of the instructions files/,
  );

  const [, hooks] = await list("hooks");
  await expect(write("hooks", hooks!, "{")).rejects.toThrow(/not valid JSON/);
  await write("hooks", hooks!, "{}");
  expect(statSync(app.project.path(".codex")).isDirectory()).toBe(true);
  await app.request("fs/remove", { path: hooks!.path });
  symlinkSync(join(codexHome, "config.toml"), hooks!.path);
  expect(await list("hooks")).toMatchObject([{ scope: "user" }]);
});
