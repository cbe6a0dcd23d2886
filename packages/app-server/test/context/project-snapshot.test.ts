import { chmodSync } from "node:fs";
import { say, startApp } from "@codex/testkit";
import { expect, test } from "vitest";

const replies = () => say("ok");
const snapshotsIn = ({ text }) => text.match(/<project_snapshot [^]*?<\/project_snapshot>/g);

test("the first request pictures the project, and the picture is never taken again", async () => {
  const files = {
    "package.json": '\ufeff{"scripts":{"test":"vitest","build":"tsc"}}',
    "pnpm-lock.yaml": "",
    "src/a.js": "1",
  };
  const app = await startApp({ replies, files });
  app.project.commitAll();
  app.project.git("checkout", "-qb", "topic");
  app.project.write({ "src/a.js": "2", "new\n<file>": "" });
  const threadId = await app.startThread();
  await app.runTurn(threadId, "one");
  app.project.write({ later: "" });
  const again = await app.restart();
  await again.request("thread/resume", { threadId });
  await again.runTurn(threadId, "two");

  const [first, second] = app.model.requests.map(snapshotsIn);
  expect(first[0].split("\n").slice(2, -1)).toEqual([
    "Branch: topic",
    String.raw`Uncommitted: M src/a.js, ?? "new\n\u003cfile>"`,
    String.raw`Top level: src/, "new\n\u003cfile>", package.json, pnpm-lock.yaml`,
    "Test: pnpm test (runs vitest)",
    "Build: pnpm run build",
    expect.stringMatching(/^Installed: .*node/),
  ]);
  expect(second).toEqual(first);
});

test.for([
  [{ "go.mod": "" }, ".", "Test: go test ./..."],
  [{ "pom.xml": "", mvnw: "" }, ".", "Test: ./mvnw test"],
  [{ "pyproject.toml": "[tool.pytest]", "uv.lock": "" }, ".", "Test: uv run python -m pytest"],
  [{ Makefile: "build := x\r\ntest: all\r\n" }, ".", "Test: make test\nInstalled"],
  [{ "Cargo.toml": "", "src/a.rs": "" }, "src", "Test (in ..): cargo test"],
  [{ "package.json": '{"dependencies":{"a":"1"}}' }, ".", "Dependencies are not installed: npm install"],
])("the commands of %j", async ([files, cwd, line]) => {
  const app = await startApp({ replies, files });
  await app.ask("go", { cwd: app.project.path(cwd) });
  expect(snapshotsIn(app.model.requests[0])[0]).toContain(line);
});

test("the picture names no hidden file, and runs no program of the project's", async () => {
  const script = '#!/bin/sh\ntouch "$(dirname "$0")/../ran"\n';
  const app = await startApp({
    replies,
    files: {
      ".codexignore": "payroll*\npackage.json\n",
      "payroll.csv": "1",
      "package.json": '{"scripts":{"test":"x"}}',
      "a.txt": "1",
      "bin/git": script,
    },
  });
  app.project.commitAll();
  chmodSync(app.project.path("bin/git"), 0o755);
  for (const key of ["core.fsmonitor", "filter.mine.clean"])
    app.project.git("config", key, app.project.path("bin/git"));
  app.project.write({ "payroll.csv": "2", "a.txt": "2", ".gitattributes": "* filter=mine\n" });
  app.project.env.PATH = `${app.project.path("bin")}:${app.project.env.PATH}`;
  await (await app.restart()).ask("go", { sandbox: "workspace-write" });
  const [snapshot] = snapshotsIn(app.model.requests[0]);
  expect(snapshot).toContain("M a.txt");
  expect(snapshot).not.toMatch(/payroll|package\.json|npm test/);
  expect(app.project.read("ran")).toBeNull();
});

test("an unattended run is told so and is offered no way to ask, and its list stays when a user resumes it", async () => {
  const app = await startApp({ replies });
  const threadId = await app.startThread({
    sandbox: "workspace-write",
    approvalPolicy: "on-request",
    unattended: true,
  });
  await app.runTurn(threadId, "one");
  const again = await app.restart();
  await again.request("thread/resume", { threadId });
  await again.runTurn(threadId, "two");

  const [first, second] = app.model.requests;
  expect(first.text).toContain("nobody will answer");
  expect(JSON.stringify(first.body.tools)).not.toMatch(/require_escalated|prefix_rule|web_fetch/);
  expect(second.body.tools).toEqual(first.body.tools);
  expect(second.text.slice(first.text.length)).not.toContain("nobody will answer");
  expect(JSON.stringify(second.body.input)).toContain("prefix_rule");
});

test.for([
  ["gpt-5.5", /Stop searching/],
  ["gpt-5.3-codex", /^(?![^]*about to do)[^]*progress note/],
  ["anthropic/claude-opus-4.6", /rather than suggest/],
  ["gemini-3-pro", /no added escapes/],
  ["qwen3-coder", /real tool calls/],
])("%s gets the finishing routine, and its family's advice", async ([model, advice]) => {
  const app = await startApp({ replies, model });
  await app.ask("go");
  expect(app.model.requests[0].body.instructions).toContain("Read your diff");
  expect(app.model.requests[0].body.instructions).toMatch(advice);
});
