import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import {
  callTool,
  gate,
  needsSandbox,
  runCodex,
  runCommand,
  say,
  startApp,
  startCodex,
  TestProject,
  until,
  waitFor,
  writeFiles,
} from "@codex/testkit";
import { expect, test } from "vitest";

const write = (path, content) => callTool("write_file", { path, content });
const edit = (path, old_text, new_text) => callTool("edit_file", { path, old_text, new_text });

test("undo covers tools and commands, previews first, tells the model, and redo reverses it", async () => {
  const files = { a: "old\n", b: "kept", ".gitignore": ".env", ".env": "old" };
  const app = await startApp({
    files,
    replies: [
      [edit("a", "old", "new"), edit(".env", "old", "new"), runCommand("mkdir d; mv b d/c")],
      say("ok"),
      say("ok"),
    ],
  });
  const state = () => ["a", "b", "d/c", ".env"].map((name) => app.project.read(name));
  const threadId = await app.startThread();
  await app.runTurn(threadId, "change things");
  const preview = await app.request("checkpoint/undo", { threadId, dryRun: true });
  expect(preview).toMatchObject({ applied: false, turns: [{ prompt: "change things", fileCount: 4 }] });
  expect(preview.changes[1]?.diff).toContain("-new\n+old");
  await app.request("checkpoint/undo", { threadId });
  expect([state(), existsSync(app.project.path("d"))]).toEqual([["old\n", "kept", null, "old"], false]);
  await app.runTurn(threadId, "and now?");
  expect(JSON.stringify(app.model.requests.at(-1)?.body)).toContain("The user undid your changes to .env, a, b");
  await expect(app.request("checkpoint/undo", { threadId })).rejects.toThrow(/nothing to undo/);
  await app.request("checkpoint/redo", { threadId });
  expect(state()).toEqual(["new\n", null, "kept", "new"]);
});

test.for([
  { next: "its end", calls: [] },
  { next: "another edit", calls: [edit("a", "mine", "again"), edit("b", "new", "again")] },
  { next: "a command", calls: [runCommand("echo more >> b")] },
])("undo asks about a file that the user saved between the turn's edit and $next", async ({ calls }) => {
  const held = gate();
  const app = await startApp({
    files: { a: "old", b: "old" },
    replies: [
      [edit("a", "old", "new"), edit("b", "old", "new")],
      [waitFor(held.opened), say("ok"), ...calls],
      say("ok"),
    ],
  });
  const threadId = await app.startThread();
  const turn = app.runTurn(threadId, "go");
  await app.model.request(1);
  app.project.write({ a: "mine" });
  held.open();
  await turn;
  const conflicts = [app.project.path("a")];
  expect(await app.request("checkpoint/undo", { threadId })).toMatchObject({ applied: false, conflicts });
});

test("undo asks before it removes the only copy of an ignored file that the turn renamed", async () => {
  const project = await TestProject.create({
    files: { ".gitignore": "/data/\n", "data/x": "the only copy", a: "old" },
    replies: [runCommand("mv data dataset; mv a b; echo more >> b"), say("ok")],
  });
  await runCodex(project, ["exec", "--sandbox", "danger-full-access", "go"]);
  expect(await runCodex(project, ["undo"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("no other copy: dataset/x. Nothing was changed."),
  });
  await runCodex(project, ["undo", "--skip-edited"]);
  expect(["dataset/x", "a", "b"].map((name) => project.read(name))).toEqual(["the only copy", "old", null]);
});

test("a rewind, also from a fork, stops at an edit between its turns, and redo brings back what it overwrote", async () => {
  const app = await startApp({
    files: { a: "0" },
    replies: [edit("a", "0", "1"), say("ok"), [edit("a", "mine", "2"), write("b", "2")], say("ok")],
  });
  const source = await app.startThread();
  const { id: fromTurnId } = await app.runTurn(source, "one");
  app.project.write({ a: "mine" });
  await app.runTurn(source, "two");
  const threadId = (await app.request("thread/fork", { threadId: source })).thread.id;
  expect(await app.request("checkpoint/undo", { threadId, fromTurnId })).toMatchObject({
    applied: false,
    conflicts: [app.project.path("a")],
  });
  app.project.write({ a: "mine again" });
  await app.request("checkpoint/undo", { threadId, fromTurnId, onConflict: "overwrite" });
  expect([app.project.read("a"), app.project.read("b")]).toEqual(["0", null]);
  await app.request("checkpoint/redo", { threadId });
  await app.request("checkpoint/undo", { threadId, onConflict: "skip" });
  expect([app.project.read("a"), app.project.read("b")]).toEqual(["mine again", null]);
});

test("a turn that only reads, and an ephemeral thread, store nothing", async () => {
  const app = await startApp({
    files: { a: "" },
    replies: [
      [runCommand("cat a | wc -l"), callTool("read_file", { path: "a" })],
      say("ok"),
      write("a", "x"),
      say("ok"),
    ],
  });
  await app.ask("look");
  await app.ask("write", { ephemeral: true });
  expect(existsSync(join(app.project.codexHome, "agent_checkpoints.sqlite"))).toBe(false);
});

test("if no checkpoint can be made, the user is told and the turn goes on", async () => {
  const app = await startApp({
    homeFiles: { "agent_checkpoints.sqlite": "not a database ".repeat(100) },
    replies: [runCommand("touch a"), say("ok")],
  });
  expect((await app.ask("go")).status).toBe("completed");
  expect(app.seen("warning")).toMatchObject([
    { message: expect.stringMatching(/Not all of this turn can be undone.*move it away/) },
  ]);
});

test("codex undo waits for a running turn, and asks before it undoes one that was killed", async () => {
  const project = await TestProject.create({ files: { a: "old" }, replies: [runCommand("echo new > a; sleep 5")] });
  const run = startCodex(project, ["exec", "--yolo", "go"]);
  await until(() => project.read("a") === "new\n", "the command");
  expect((await runCodex(project, ["undo"])).stderr).toContain("A turn is changing files");
  run.child.kill("SIGKILL");
  await run.ended;
  expect(await runCodex(project, ["undo"])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/cut off[^]*Edited since: a\./),
  });
  expect((await runCodex(project, ["undo", "--list", "--force"])).stderr).toContain("--force cannot be used");
  expect(await runCodex(project, ["undo", "--force"])).toMatchObject({ status: 0, stdout: "revert  a\n" });
  expect([project.read("a"), (await runCodex(project, ["undo", "--list", "--json"])).events]).toMatchObject([
    "old",
    [[{ isUndone: true }]],
  ]);
  await runCodex(project, ["redo"]);
  expect(project.read("a")).toBe("new\n");
});

const storeOf = ({ project }) => readFileSync(join(project.codexHome, "agent_checkpoints.sqlite"), "latin1");

test("a hidden file is not copied, and undo leaves it as it is", async () => {
  const files = { ".codexignore": "*.key\nvault/", "a.key": "HIDDEN-1", "vault/b": "HIDDEN-2", open: "OPEN" };
  const replies = [runCommand("echo HIDDEN-3$$ >> a.key; mkdir d; echo HIDDEN-4 > d/c.key; rm open"), say("ok")];
  const app = await startApp({ files, replies });
  const threadId = await app.startThread();
  await app.runTurn(threadId, "go");
  const changed = app.project.read("a.key");
  const { leftOut } = await (await app.restart()).request("checkpoint/undo", { threadId });
  expect(leftOut).toEqual(["a.key", "d/c.key"].map((name) => ({ path: app.project.path(name), reason: "hidden" })));
  expect(["a.key", "vault/b", "d/c.key", "open"].map((name) => app.project.read(name))).toEqual([
    changed,
    "HIDDEN-2",
    "HIDDEN-4\n",
    "OPEN",
  ]);
  expect(storeOf(app)).toContain("OPEN");
  expect(storeOf(app)).not.toContain("HIDDEN");
});

test("the copies of a file go when it is hidden later, and it is covered again once it is not", async () => {
  const files = { a: "HIDDEN-1", "vault/b": "HIDDEN-2", same: "SHARED", twin: "SHARED" };
  const turns = [
    [edit("a", "HIDDEN-1", "HIDDEN-3"), runCommand("touch one")],
    [runCommand("rm twin")],
    [runCommand("rm -r a vault")],
  ];
  const app = await startApp({ files, replies: turns.flatMap((calls) => [calls, say("ok")]) });
  const threadId = await app.startThread();
  const state = () => ["a", "vault/b", "same", "twin", "one"].map((name) => app.project.read(name));
  await app.runTurn(threadId, "one");
  expect(storeOf(app)).toContain("HIDDEN-1");
  app.project.write({ ".codexignore": "a\nvault\nsame" });
  await app.runTurn(threadId, "two");
  expect(storeOf(app)).not.toContain("HIDDEN");
  expect(app.seen("warning")).toEqual([]);
  app.project.write({ ".codexignore": "" });
  await app.runTurn(threadId, "three");
  for (let turn = 0; turn < 3; turn++) await app.request("checkpoint/undo", { threadId });
  expect(state()).toEqual(["HIDDEN-3", "HIDDEN-2", "SHARED", "SHARED", null]);
});

test("with the home folder as the project, credentials are not copied", async (context) => {
  needsSandbox(context);
  const app = await startApp({ replies: [runCommand("echo new > notes"), say("ok")] });
  writeFiles(app.project.home, { ".ssh/id_ed25519": "HIDDEN-1", ".aws/credentials": "HIDDEN-2", notes: "OPEN" });
  const threadId = await app.startThread({ cwd: app.project.home, sandbox: "workspace-write" });
  await app.runTurn(threadId, "go");
  expect(await app.request("checkpoint/undo", { threadId })).toMatchObject({ applied: true, leftOut: [] });
  expect(["notes", ".ssh/id_ed25519"].map((name) => app.project.read(`../home/${name}`))).toEqual(["OPEN", "HIDDEN-1"]);
  expect(storeOf(app)).not.toContain("HIDDEN");
});
