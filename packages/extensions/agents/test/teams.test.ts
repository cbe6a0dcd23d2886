import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import {
  applyPatch,
  callTool,
  httpError,
  isRunning,
  needsSandbox,
  patchOf,
  runCommand,
  say,
  stall,
  startApp,
  startCodex,
  tempFolder,
  until,
} from "@codex/testkit";
import { expect, test } from "vitest";

const config = ["planner", "worker", "reviewer"].map((role) => `agents.${role}.model = "${role}"`).join("\n");
const json = (value) => say(JSON.stringify(value));
const plan = (...tasks: string[][]) =>
  json({ tasks: tasks.map(([title, ...dependencies]) => ({ title, description: `job-${title}`, dependencies })) });

/** `workers` has each task's replies, which may be functions. A reviewer approves unless it has a reply left. */
async function team({ planner, workers = {}, reviewer = [] as unknown[], files = {}, more = "" }) {
  const replies = ({ body }) => {
    if (body.model === "planner") return planner.shift();
    if (body.model === "reviewer") return reviewer.shift() ?? json({ approved: true });
    const next = workers[/job-(\w+)/.exec(JSON.stringify(body.input))![1]!]?.shift() ?? say("reported");
    return typeof next === "function" ? next() : next;
  };
  const app = await startApp({ replies, files, config: `${config}\n${more}` });
  const start = async (thread = {}) => {
    const threadId = await app.startThread(thread);
    return { threadId, turnId: (await app.request("team/start", { threadId, goal: "the goal" })).turn.id };
  };
  const statuses = () =>
    app
      .seen("team/updated")
      .at(-1)!
      .team.tasks.map(({ status }) => status);
  return { app, start, statuses, leftovers: () => readdirSync(join(app.project.codexHome, "teams")) };
}

test("work is reviewed and merged beside uncommitted changes, a conflict goes back, and the user's repository is untouched", async (context) => {
  needsSandbox(context);
  const editMeanwhile = () => (
    app.project.write({ "a.txt": "MINE\r\n2\r\n3\r\n4\r\ndirty\r\n" }),
    runCommand("sed -i 1s/1/THEIRS/ a.txt")
  );
  const { app, start, leftovers } = await team({
    files: {
      "a.txt": "1\r\n2\r\n3\r\n4\r\n5\r\n",
      ".gitattributes": "* text=auto",
      ".codexignore": "secret",
      secret: "SECRET",
    },
    planner: [plan(["A"], ["B", "A"])],
    workers: {
      A: [
        editMeanwhile,
        say("first try"),
        say("second try"),
        runCommand("grep -c '^<<<<<<<' a.txt; sed -i '/^[<=>]/d' a.txt"),
        say("resolved"),
      ],
      B: [runCommand("cat a.txt untracked > b.txt; cat secret ../*/secret")],
    },
    reviewer: [json({ approved: false, findings: [{ severity: "high", message: "FINDING" }] })],
  });
  app.project.git("add", "a.txt");
  app.project.git("commit", "-qm", "start");
  app.project.write({ "a.txt": "1\r\n2\r\n3\r\n4\r\ndirty\r\n", untracked: "u" });
  const repository = () =>
    ["ls-files --stage", "for-each-ref", "count-objects", "worktree list"].map((args) =>
      app.project.git(...args.split(" ")),
    );
  const before = repository();
  const turn = await start({ sandbox: "workspace-write" });
  expect(await app.finish(turn)).toMatchObject({ status: "completed", reply: expect.stringContaining("2 of 2") });
  const merged = "THEIRS\r\nMINE\r\n2\r\n3\r\n4\r\ndirty\r\n";
  expect([
    app.project.read("a.txt"),
    app.project.read("b.txt"),
    app.project.read("secret"),
    repository(),
    leftovers(),
  ]).toEqual([merged, `${merged}u`, "SECRET", before, []]);
  expect(JSON.stringify(app.model.requests.map(({ body }) => body))).toMatch(
    /^(?!.*SECRET).*high: FINDING.*conflict with yours in: a\.txt.*A \(done\): resolved/,
  );
  await app.request("checkpoint/undo", turn);
  expect([app.project.read("a.txt"), app.project.read("b.txt")]).toEqual(["MINE\r\n2\r\n3\r\n4\r\ndirty\r\n", null]);
});

test("with no repository, a failure blocks its dependents, and a retry goes on from there", async () => {
  const { app, start, statuses } = await team({
    planner: [plan(["A"], ["B", "A"], ["C"])],
    workers: { A: [httpError(400, "refused"), runCommand("touch a")] },
  });
  rmSync(app.project.path(".git"), { recursive: true });
  const turn = await start();
  expect([(await app.finish(turn)).error?.message, statuses()]).toEqual([
    expect.stringContaining("A (failed), B (blocked)"),
    ["failed", "blocked", "done"],
  ]);
  await app.request("team/task/retry", { ...turn, title: "A" });
  expect([(await app.finishTurnAt(1)).status, statuses(), app.project.read("a")]).toEqual([
    "completed",
    ["done", "done", "done"],
    "",
  ]);
});

test("a cancel and an interrupt leave no process and no worktree", async () => {
  const hang = (name) => [() => runCommand(`echo $$ > ${app.project.home}/${name}; exec sleep 60`)];
  const { app, start, statuses, leftovers } = await team({
    planner: [plan(["A"], ["B"])],
    workers: { A: hang("a"), B: hang("b") },
  });
  const turn = await start();
  const [a = "", b = ""] = await Promise.all(
    ["a", "b"].map((name) => until(() => app.project.read(`../home/${name}`), name)),
  );
  await app.request("team/task/cancel", { ...turn, title: "A" });
  await until(() => statuses()[0] === "cancelled", "the cancel");
  expect([isRunning(a), isRunning(b)]).toEqual([false, true]);
  await app.request("turn/interrupt", turn);
  expect([(await app.finish(turn)).status, isRunning(b), leftovers()]).toEqual(["interrupted", false, []]);
});

test("the planner may answer directly, and a bad plan gets one repair", async () => {
  const { app, start } = await team({ planner: [say("It is 42."), say("{oops"), plan(["A", "A"])] });
  expect((await app.finish(await start())).reply).toBe("It is 42.");
  expect((await app.finish(await start())).error?.message).toMatch(/second try.*A → A/);
});

test("a merge keeps modes and ignored files, and work in an inner repository is never dropped in silence", async () => {
  const commit = "git -c user.name=a -c user.email=a@localhost commit -qm x";
  const { app, start, statuses } = await team({
    files: { key: "1\n", tool: "", ".gitignore": ".env", ".env": "mine", "lib/a": "", "empty/a": "" },
    planner: [plan(["A"], ["B"], ["C"])],
    workers: {
      A: [runCommand(`echo 2 >> key; chmod +x tool; git init -q new; cd new; echo x > f; git add f; ${commit}`)],
      B: [runCommand("echo theirs > .env; rm .gitignore")],
      C: [runCommand("echo x > lib/b")],
    },
  });
  const { project } = app;
  for (const name of ["key", "tool"]) chmodSync(project.path(name), 0o600);
  for (const name of ["lib", "empty"]) project.git("init", "-q", name);
  project.git("-C", "lib", "commit", "-q", "--allow-empty", "-m", "x");
  const { reply } = await app.finish(await start({ sandbox: "danger-full-access" }));
  expect(statuses()).toEqual(["done", "failed", "failed"]);
  expect(reply).toMatch(/would replace \S+\.env[^]*lib is a repository of its own/);
  expect(["key", "new/f", ".env"].map((name) => project.read(name))).toEqual(["1\n2\n", "x\n", "mine"]);
  expect(["key", "tool"].map((name) => statSync(project.path(name)).mode & 0o777)).toEqual([0o600, 0o700]);
  const [kept] = app.seen("warning").flatMap(({ message }) => /in new\/.*git clone.* on (.+)/.exec(message)?.[1] ?? []);
  project.git("clone", "-q", kept, "../history");
  expect(project.git("-C", "../history", "log", "--format=%s", "--name-only")).toMatch(/^x\s+f\s*$/);
});

test("an ignored file that a worker wrote is merged, but a build's output is not", async () => {
  const { app, start, statuses } = await team({
    files: { ".gitignore": "*.local\nout\n" },
    planner: [plan(["A"])],
    workers: { A: [applyPatch(patchOf("*** Add File: app.local", "+port=1")), runCommand("mkdir out; touch out/a")] },
  });
  await app.finish(await start({ sandbox: "danger-full-access" }));
  expect(statuses()).toEqual(["done"]);
  expect(["app.local", "out/a"].map((name) => app.project.read(name))).toEqual(["port=1\n", null]);
});

test("ignored files survive work that puts a file in place of their folder, or a folder in their place", async () => {
  const { app, start, statuses } = await team({
    files: {
      ".gitignore": ".env\n",
      "conf/a": "",
      "conf/.env": "mine",
      "b/.gitignore": "out",
      "b/out": "mine",
      "c/a": "",
    },
    planner: [plan(["A"], ["B"], ["C"])],
    workers: {
      A: [runCommand("mv conf settings; ln -s settings conf")],
      B: [runCommand("rm b/.gitignore; mkdir b/out; echo x > b/out/f")],
      C: [runCommand("rm -r c; echo file > c")],
    },
  });
  const { reply } = await app.finish(await start());
  expect(["conf/.env", "b/out", "c"].map((name) => app.project.read(name))).toEqual(["mine", "mine", "file\n"]);
  expect(statuses()).toEqual(["failed", "failed", "done"]);
  expect(reply).toMatch(/would replace \S+conf\/\.env[^]*would replace \S+b\/out,/);
});

test("a conflict that has no markers never overwrites the user's version", async () => {
  const editMeanwhile = () => (app.project.write({ "a.db": "\0mine" }), runCommand("printf '\\0theirs' > a.db"));
  const { app, start, statuses } = await team({
    files: { "a.db": "\0old" },
    planner: [plan(["A"])],
    workers: { A: [editMeanwhile] },
  });
  await app.finish(await start());
  expect([app.project.read("a.db"), statuses()]).toEqual(["\0mine", ["done"]]);
});

test("the work of a failed or interrupted task is saved as a patch", async () => {
  const { app, start, statuses } = await team({
    files: { a: "old\n" },
    planner: [plan(["A"], ["B"])],
    workers: {
      A: [runCommand("printf 'caf\\351\\n' > a"), httpError(402, "no credit")],
      B: [runCommand("printf '\\0b' > b"), () => ((isStalled = true), stall())],
    },
  });
  let isStalled = false;
  const turn = await start();
  await until(() => isStalled && statuses()[0] === "failed", "the failure");
  await app.request("turn/interrupt", turn);
  await app.finish(turn);
  expect([app.project.read("a"), app.project.read("b")]).toEqual(["old\n", null]);
  for (const { message } of app.seen("warning")) app.project.git("apply", /\S+\.patch$/.exec(message)![0]);
  expect(["a", "b"].map((name) => readFileSync(app.project.path(name), "latin1"))).toEqual(["caf\xe9\n", "\0b"]);
});

/** Starts a team in a process of its own, whose worker changes a file and then waits. */
async function busyTeam() {
  let isStalled = false;
  const { app, leftovers } = await team({
    files: { a: "old\n" },
    planner: [plan(["A"])],
    workers: { A: [runCommand("echo new > a"), () => ((isStalled = true), stall())] },
    more: 'sandbox_mode = "danger-full-access"',
  });
  const run = startCodex(app.project, ["exec", "--team", "go"]);
  await until(() => isStalled, "the work");
  const warnings = async (thread = {}) => {
    const before = app.seen("warning").length;
    await app.ask("job-other", thread);
    return app
      .seen("warning")
      .slice(before)
      .map(({ message }) => message);
  };
  return { app, leftovers, warnings, kill: () => (run.child.kill("SIGKILL"), run.ended) };
}

test("a killed team's work is saved by the project's next turn, and removed after 30 days", async () => {
  const { app, leftovers, warnings, kill } = await busyTeam();
  expect(await warnings()).toEqual([]);
  await kill();
  expect(await warnings({ cwd: tempFolder() })).toEqual([]);
  const [message] = await warnings();
  expect(message).toContain('was killed before its work on "A" was merged');
  const patch = /\S+\.patch$/.exec(message!)![0];
  app.project.git("apply", patch);
  expect([app.project.read("a"), leftovers()]).toEqual(["new\n", ["unmerged"]]);
  for (const days of [29, 31]) {
    utimesSync(patch, new Date(), new Date(Date.now() - days * 86_400_000));
    expect([await warnings(), existsSync(patch)]).toEqual([[], days < 30]);
  }
});

test("so is that of a team which left neither a lock nor a record of its task", async () => {
  const { app, leftovers, warnings, kill } = await busyTeam();
  await kill();
  for (const name of ["lock", "task-1.json"]) rmSync(join(app.project.codexHome, "teams", leftovers()[0]!, name));
  app.project.git("apply", /\S+\.patch$/.exec((await warnings())[0]!)![0]);
  expect(app.project.read("a")).toBe("new\n");
});

test("where no patch can be made of a killed team's work, its files are kept", async () => {
  const { app, leftovers, warnings, kill } = await busyTeam();
  await kill();
  rmSync(join(app.project.codexHome, "teams", leftovers()[0]!, "repository/objects"), { recursive: true });
  const folder = /files are kept for 30 days in (\S+)$/.exec((await warnings())[0]!)![1]!;
  expect([readFileSync(join(folder, "a"), "utf8"), leftovers()]).toEqual(["new\n", ["unmerged"]]);
});

test("what is hidden in the user's folder is hidden from a worker too", async (context) => {
  needsSandbox(context);
  const peek = () => {
    const path = app.project.path("secret");
    return [callTool("read_file", { path }), runCommand(`cat ${path}`)];
  };
  const { app, start, statuses } = await team({
    files: { ".codexignore": "secret", secret: "SECRET" },
    planner: [plan(["A"])],
    workers: { A: [peek] },
  });
  await app.finish(await start({ sandbox: "workspace-write" }));
  const results = app.model.requests.flatMap(({ toolResults }) => toolResults);
  expect([statuses(), results.length, results.filter((result) => result.includes("SECRET"))]).toEqual([
    ["done"],
    2,
    [],
  ]);
});

test("after a stop and a restart, a retry frees the tasks that waited, and an undo and a redo show", async () => {
  const { app, start, statuses } = await team({
    planner: [plan(["A"], ["B", "A"], ["C", "B"])],
    workers: { A: [stall(), runCommand("touch a")] },
  });
  const turn = await start();
  const { threadId } = turn;
  await app.model.request(1);
  await app.request("turn/interrupt", turn);
  await app.finish(turn);
  expect(statuses()).toEqual(["cancelled", "blocked", "blocked"]);

  const later = await app.restart();
  const read = async () => (await later.request("team/read", { threadId })).team?.tasks.map(({ status }) => status);
  await later.request("thread/resume", { threadId });
  await later.request("team/task/retry", { threadId, title: "A" });
  await later.finishTurnAt(0);
  expect(await read()).toEqual(["done", "done", "done"]);
  await later.request("checkpoint/undo", { threadId });
  expect(await read()).toEqual(["undone", "undone", "undone"]);
  await later.request("checkpoint/redo", { threadId });
  expect(await read()).toEqual(["done", "done", "done"]);
  await expect(later.request("team/task/retry", { threadId })).rejects.toThrow("nothing to try again");
  await later.request("checkpoint/undo", { threadId });
  await later.request("team/task/retry", { threadId, title: "A" });
  await later.finishTurnAt(1);
  expect(await read()).toEqual(["done", "done", "done"]);
});
