import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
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
import { expect, onTestFinished, test } from "vitest";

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
  expect(preview).toMatchObject({ applied: false, turns: [{ prompt: "change things", fileCount: 3 }] });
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

test("what git clean removes in the sandbox comes back, and so does the turn's commit", async (context) => {
  needsSandbox(context);
  const files = { ".gitignore": "/data/\n.env\n", ".env": "PORT=1", "data/x.db": "x".repeat(2_000_000), a: "old" };
  const script =
    "f=data/x.db; : > $f; git clean -qxfd; git mv a b; git -c user.name=T -c user.email=t@example.test commit -qm moved";
  const project = await TestProject.create({ files, replies: [runCommand(script), say("ok")] });
  project.commitAll();
  const head = project.git("rev-parse", "HEAD");
  await runCodex(project, ["exec", "--sandbox", "workspace-write", "go"]);
  expect(await runCodex(project, ["undo"])).toMatchObject({
    stdout: "restore .env\nmove    b -> a\nrestore data/x.db\n",
    stderr: expect.stringMatching(new RegExp(`Move \\w+ from \\w{7} to ${head.slice(0, 7)}\\n$`)),
  });
  expect(Object.keys(files).map((name) => project.read(name))).toEqual(Object.values(files));
  expect([project.git("rev-parse", "HEAD"), project.git("status", "--short")]).toEqual([head, ""]);
});

test.for([
  ["never", [], /Undo could not bring back huge.*Nobody can approve/],
  ["on-request", [expect.stringContaining("Undo could not bring back huge")], /declined/],
] as const)(
  "under %s, a command that would destroy something for good does not just run",
  async ([approvalPolicy, reasons, told], context) => {
    needsSandbox(context);
    const huge = "x".repeat(2_500_000);
    const config = "checkpoints.max_store_mb = 2";
    const app = await startApp({ files: { huge }, config, replies: [runCommand("echo > huge"), say("ok")] });
    const asked: unknown[] = [];
    app.client.respondTo("item/commandExecution/requestApproval", ({ reason }) => {
      asked.push(reason);
      return { decision: "decline" };
    });
    await app.ask("go", { sandbox: "workspace-write", approvalPolicy });
    expect([app.project.read("huge") === huge, asked]).toEqual([true, reasons]);
    expect(app.model.requests[1]?.text).toMatch(told);
  },
);

test("of two threads at work at once, each undoes its own, and neither what the user saved between commands", async () => {
  const waitAndWrite = runCommand("touch started; until test -e b; do sleep 0.02; done; f=a; echo 1 > $f");
  const saved = gate();
  const app = await startApp({
    replies: ({ text, toolResults }) => {
      if (text.includes("FIRST"))
        return [waitAndWrite, [waitFor(saved.opened), runCommand("true > c")], say("ok")][toolResults.length];
      return toolResults.length > 0 ? say("ok") : runCommand("echo 2 > b");
    },
  });
  const [first, second] = [await app.startThread(), await app.startThread()];
  const turn = app.runTurn(first, "FIRST");
  await until(() => app.project.read("started") !== null, "the command");
  await app.runTurn(second, "go");
  await app.model.request(3);
  app.project.write({ mine: "saved" });
  saved.open();
  await turn;
  const { uncertain } = await app.request("checkpoint/undo", { threadId: first, onConflict: "overwrite" });
  expect(["started", "a", "b", "c", "mine"].map((name) => app.project.read(name))).toEqual([
    null,
    null,
    "2\n",
    null,
    "saved",
  ]);
  expect(uncertain).not.toContain(app.project.path("b"));
});

test("a confirmation fails once another turn is the last", async () => {
  const app = await startApp({ replies: [write("a", "1"), say("ok"), write("b", "2"), say("ok")] });
  const { cwd } = app.project;
  await app.ask("one");
  const { turns } = await app.request("checkpoint/undo", { cwd, dryRun: true });
  await app.ask("two");
  const expectedTurnIds = turns.map(({ turnId }) => turnId);
  await expect(app.request("checkpoint/undo", { cwd, expectedTurnIds })).rejects.toThrow(
    /no longer the one.*"two" is due now/,
  );
  expect((await runCodex(app.project, ["undo", "--expect", expectedTurnIds.join()])).status).toBe(1);
  expect([app.project.read("a"), app.project.read("b")]).toEqual(["1", "2"]);
});

test("the model of a rewound copy is told which files differ from its conversation, and of none after an undo", async () => {
  const replies = [runCommand("echo 1 > a; rm b; touch c"), say("ok"), say("ok"), say("ok")];
  const app = await startApp({ files: { a: "0", b: "0" }, replies });
  const threadId = await app.startThread();
  const { id: beforeTurnId } = await app.runTurn(threadId, "one");
  const fork = async () => (await app.request("thread/fork", { threadId, beforeTurnId })).thread.id;
  const [told, untold] = [await fork(), await fork()];
  await app.runTurn(told, "again");
  await app.request("checkpoint/undo", { threadId });
  await app.runTurn(untold, "again");
  expect(app.model.requests[2]?.text).toContain("differ from what it shows: a (changed), b (removed), c (added).");
  expect(app.model.requests[3]?.text).not.toContain("went back");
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
    stderr: expect.stringMatching(/cut off[^]*perhaps by you or another thread: a\./),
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

test("with the agent's home folder in shared memory, it is hidden, and a large file comes back from there", async (context) => {
  needsSandbox(context);
  const home = mkdtempSync("/dev/shm/codex-test-");
  onTestFinished(() => rmSync(home, { recursive: true }));
  const big = "x".repeat(2_000_000);
  const project = await TestProject.create({
    files: { big },
    replies: [runCommand(`rm big; cat ${home}/config.toml > seen`), say("ok")],
  });
  cpSync(project.codexHome, home, { recursive: true });
  const options = { env: { CODEX_HOME: home } };
  await runCodex(project, ["exec", "--sandbox", "workspace-write", "go"], options);
  expect([project.read("big"), project.read("seen")]).toEqual([null, ""]);
  await runCodex(project, ["undo"], options);
  expect(project.read("big") === big).toBe(true);
});

test("codex undo --only takes back one turn, and keeps those after it", async () => {
  const app = await startApp({ replies: [runCommand("touch a"), say("ok"), runCommand("touch b"), say("ok")] });
  const threadId = await app.startThread();
  const { id } = await app.runTurn(threadId, "one");
  await app.runTurn(threadId, "two");
  expect(await runCodex(app.project, ["undo", "--only", id])).toMatchObject({ status: 0, stdout: "remove  a\n" });
  expect([app.project.read("a"), app.project.read("b")]).toEqual([null, ""]);
  await expect(app.request("checkpoint/undo", { threadId, turnId: id })).rejects.toThrow("undone already");
  await expect(app.request("checkpoint/undo", { threadId, turnId: "other" })).rejects.toThrow("changed no file");
});

test("a turn is not marked undone, nor an undo redone, if every file is skipped", async () => {
  const app = await startApp({ replies: [runCommand("mkdir d; echo turn > d/a"), say("ok")] });
  await app.ask("go");
  const { cwd } = app.project;
  const isUndone = async () => (await app.request("checkpoint/list", { cwd })).data[0]?.isUndone;
  app.project.write({ "d/a": "mine" });
  await expect(app.request("checkpoint/undo", { cwd, onConflict: "skip" })).rejects.toThrow("nothing left to undo");
  expect(await isUndone()).toBe(false);
  await app.request("checkpoint/undo", { cwd, onConflict: "overwrite" });
  app.project.write({ "d/a": "mine again" });
  await expect(app.request("checkpoint/redo", { cwd, onConflict: "skip" })).rejects.toThrow("nothing left to redo");
  expect([await isUndone(), app.project.read("d/a")]).toEqual([true, "mine again"]);
});
