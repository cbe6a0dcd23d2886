// What scans and leases cannot cover. The limits are lowered, so that few files reach them.
import { closeSync, existsSync, openSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { callTool, runCommand, sandboxBackends, say, startApp, useBackend } from "@codex/testkit";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { fill, MB, tree } from "./helpers.ts";

vi.mock("../src/scan/measure.ts", async (original) => ({ ...(await original()), MAX_UNCOPIED_FILES: 200 }));
vi.mock("@codex/host", async (original) => ({ ...(await original()), openFileLimit: () => 40 }));
// Tests may run as root, who can read any file.
vi.mock("../src/disk.ts", async (original) => {
  const disk = await original<typeof import("../src/disk.ts")>();
  return { ...disk, isReadable: (path) => !path.endsWith("unreadable") && disk.isReadable(path) };
});

const IDENTITY = "-c user.name=T -c user.email=t@example.test";
const SMALL_STORE = "checkpoints.max_store_mb = 2";
const DAMAGED = { "agent_checkpoints.sqlite": "not a database ".repeat(100) };
const HUGE = "x".repeat(2_500_000);
const many = (folder, count) => Object.fromEntries(Array.from({ length: count }, (_, n) => [`${folder}/${n}`, ""]));
/** Its text names nothing. */
const opaque = (script) =>
  runCommand(`echo ${Buffer.from(script).toString("base64")} | base64 -d | sh -e`, { yield_time_ms: 30_000 });

async function setUp({ calls, isRepository = false, decision = "decline", thread = {}, ...options }) {
  const app = await startApp({ ...options, replies: [...calls, say("ok")] });
  if (isRepository) app.project.commitAll();
  else rmSync(app.project.path(".git"), { recursive: true });
  const asked: unknown[] = [];
  for (const item of ["commandExecution", "fileChange"] as const)
    app.client.respondTo(`item/${item}/requestApproval`, ({ reason }) => (asked.push(reason), { decision }));
  const run = async () => {
    const threadId = await app.startThread({ sandbox: "workspace-write", approvalPolicy: "on-request", ...thread });
    const { items } = await app.runTurn(threadId, "go");
    return items.flatMap((item) => (item.type === "commandExecution" ? [item.exitCode] : []));
  };
  const undo = () => app.request("checkpoint/undo", { cwd: app.project.cwd });
  return { app, project: app.project, asked, run, undo };
}

const UNDONE = { applied: true, conflicts: [], failures: [], leftOut: [], turns: [{ caveats: [] }] };

describe.each(process.platform === "linux" ? sandboxBackends() : [])("under %s", (backend) => {
  useBackend(backend);

  test.for(["a plain folder", "a repository"])(
    "in %s with too many files, all that a program does comes back",
    async (kind) => {
      const names = "gone changed added moved replaced mode cut out sub/a tree/x/a tree/b é".split(" ");
      const files = {
        ...Object.fromEntries([...names.map((name) => [`data/${name}`, name]), ["in", "in"], [".gitignore", "data"]]),
        ...Object.fromEntries(["gone", "changed", "moved"].map((name) => [`data/big-${name}`, name.padEnd(1.1 * MB)])),
        // In a repository, a folder of up to 2,000 files is always copied.
        ...many("data/filler", kind === "a repository" ? 2001 : 201),
      };
      const first = `mv in data/in; cd data; rm gone big-gone; echo new > changed; echo new > big-changed; echo new >> added
        mv moved replaced; mv big-moved big; chmod 600 mode; truncate -s 1 cut; mv out ..; find sub é -delete
        mv tree elsewhere; mkdir made; echo new > made/a; ln -s a made/link`;
      const { app, project, asked, run, undo } = await setUp({
        files,
        isRepository: kind === "a repository",
        calls: [opaque(first), opaque("cd data; echo new > big; rm -r elsewhere/x; echo again > changed")],
      });
      const before = tree(project.cwd);
      expect([await run(), asked, app.seen("warning")]).toEqual([[0, 0], [], []]);
      expect([project.read("data/gone"), project.read("data/big")]).toEqual([null, "new\n"]);
      const after = tree(project.cwd);
      expect(await undo()).toMatchObject(UNDONE);
      expect(tree(project.cwd)).toEqual(before);
      await app.request("checkpoint/redo", { cwd: project.cwd });
      expect(tree(project.cwd)).toEqual(after);
    },
  );

  test("in a folder with too many files, a program that changes nothing leaves nothing behind", async () => {
    const { app, project, run } = await setUp({
      files: { ...many("data", 201), secret: "CONTENT" },
      calls: [opaque("cat secret > /dev/null; mkdir node_modules; echo x > node_modules/a")],
    });
    expect(await run()).toEqual([0]);
    expect((await app.request("checkpoint/list", { cwd: project.cwd })).data).toEqual([]);
    expect(existsSync(join(project.codexHome, "checkpoints"))).toBe(false);
  });

  test("in a folder with too many files, a commit in a repository below it is undone", async () => {
    const { project, run, undo } = await setUp({
      files: { ...many("data", 201), "app/a": "old" },
      calls: [runCommand(`cd app; sed -i s/old/new/ a; git ${IDENTITY} commit -qam second`)],
    });
    const git = (...args) => project.git("-C", "app", ...args);
    git("init", "-q");
    git("add", ".");
    git(...IDENTITY.split(" "), "commit", "-qm", "first");
    expect([await run(), git("log", "-1", "--format=%s")]).toEqual([[0], "second\n"]);
    expect(await undo()).toMatchObject(UNDONE);
    expect([git("log", "--format=%s"), git("status", "--short"), project.read("app/a")]).toEqual([
      "first\n",
      "",
      "old",
    ]);
  });

  test.for([
    ["a file that cannot be read", "rm unreadable", "unreadable"],
    ["more small files than the store holds", "rm a b c", "c"],
  ])("in a folder with too many files, a program is kept from removing %s", async ([, script, kept]) => {
    const text = "x".repeat(0.9 * MB);
    const { project, asked, run } = await setUp({
      files: { ...many("data", 201), unreadable: text, a: text, b: text, c: text },
      config: SMALL_STORE,
      calls: [opaque(script)],
    });
    await run();
    expect([project.read(kept) === text, asked]).toEqual([true, [expect.stringContaining(project.path(kept))]]);
  });

  test("files too many to hold open come back after a program overwrites them", async () => {
    const { project, asked, run, undo } = await setUp({
      files: { ".gitignore": "data" },
      isRepository: true,
      calls: [opaque("for n in 0 9 64 99 129; do echo new > data/$n.jpg; done")],
    });
    fill(project.path("data"), 130);
    expect([await run(), asked, project.read("data/99.jpg")]).toEqual([[0], [], "new\n"]);
    expect(await undo()).toMatchObject(UNDONE);
    const sizes = readdirSync(project.path("data")).map((name) => statSync(project.path(`data/${name}`)).size);
    expect(new Set(sizes)).toEqual(new Set([MB]));
  });

  test.for([
    {
      approvalPolicy: "never",
      decision: "accept",
      questions: 0,
      isKept: true,
      told: /undo could not bring back \S+huge/,
    },
    { approvalPolicy: "on-request", decision: "decline", questions: 1, isKept: true, told: /The user declined/ },
    { approvalPolicy: "on-request", decision: "accept", questions: 1, isKept: false, told: /was run again/ },
  ])(
    "a program is kept from overwriting a file that has no lease and does not fit: $approvalPolicy, $decision",
    async ({ approvalPolicy, decision, questions, isKept, told }) => {
      const { app, project, asked, run } = await setUp({
        files: { huge: HUGE },
        config: SMALL_STORE,
        calls: [opaque("echo new > huge")],
        decision,
        thread: { approvalPolicy },
      });
      // A file that is open for writing cannot be leased.
      const file = openSync(project.path("huge"), "r+");
      onTestFinished(() => closeSync(file));
      await run();
      const question = expect.stringMatching(/kept from changing \S+huge, which undo could not bring back/);
      expect([project.read("huge") === HUGE, asked]).toEqual([isKept, Array(questions).fill(question)]);
      expect(app.model.requests[1]?.text).toMatch(told);
    },
  );

  test("a file that does not fit can be removed or added to by a program, but not overwritten, wherever it has gone", async () => {
    const scripts = ["rm a", "echo more >> b", "echo new > b", "mv c d; echo new > d"];
    const { project, run, undo } = await setUp({
      files: { a: HUGE, b: HUGE, c: HUGE },
      config: SMALL_STORE,
      calls: scripts.map(opaque),
      thread: { approvalPolicy: "never" },
    });
    expect((await run()).map((code) => code === 0)).toEqual([true, true, false, false]);
    await undo();
    expect(["a", "b", "c"].map((name) => project.read(name)?.replace(HUGE, "old "))).toEqual([
      "old ",
      "old more\n",
      "old ",
    ]);
  });

  test("while the store is damaged, a command can make files, and is kept from destroying one", async () => {
    const { project, asked, run } = await setUp({
      files: { a: "old" },
      homeFiles: DAMAGED,
      calls: [opaque("mkdir d; echo new > d/b"), runCommand("rm a")],
    });
    await run();
    expect([project.read("d/b"), project.read("a"), asked.length]).toEqual(["new\n", "old", 1]);
  });

  test("a job that outlasts its call still waits, and a sub-agent's commands do too", async () => {
    const app = await startApp({
      files: { ...many("data", 201), a: "a", b: "b" },
      replies: ({ text, toolResults }) => {
        if (!text.includes("PARENT")) return toolResults.length > 0 ? say("ok") : opaque("rm b");
        const calls = [
          opaque("(until test -e go; do sleep 0.02; done; rm a) > /dev/null 2>&1 &"),
          opaque("touch go; while test -e a; do sleep 0.02; done"),
          callTool("spawn_agent", { task_name: "helper", message: "go" }),
          callTool("wait_agent"),
        ];
        return calls[toolResults.length] ?? say("ok");
      },
    });
    const { project } = app;
    rmSync(project.path(".git"), { recursive: true });
    await app.ask("PARENT", { sandbox: "workspace-write" });
    expect([project.read("a"), project.read("b")]).toEqual([null, null]);
    expect(await app.request("checkpoint/undo", { cwd: project.cwd })).toMatchObject(UNDONE);
    expect([project.read("a"), project.read("b"), project.read("go")]).toEqual(["a", "b", null]);
  });

  test("once the user has agreed to lose what a command names, it runs with no second question", async () => {
    const { project, asked, run } = await setUp({
      files: { huge: HUGE },
      config: SMALL_STORE,
      calls: [runCommand("echo new > huge")],
      decision: "accept",
    });
    expect([await run(), asked.length, project.read("huge")]).toEqual([[0], 1, "new\n"]);
  });
});

describe("where a command cannot be made to wait", () => {
  useBackend(process.platform === "linux" ? "runtime" : "seatbelt");
  const files = { ...many("data", 201), a: "old" };

  test("a program is refused when nobody can be asked, and a simple command runs", async () => {
    const { app, project, run, undo } = await setUp({
      files,
      calls: [opaque("rm a"), runCommand("echo new > b")],
      thread: { approvalPolicy: "never" },
    });
    await run();
    expect([project.read("a"), project.read("b")]).toEqual(["old", "new\n"]);
    expect(app.model.requests[1]?.text).toMatch(/could not bring back what a program destroys.*smaller folder/);
    expect(await undo()).toMatchObject(UNDONE);
  });

  test("while the store is damaged, the user is asked", async () => {
    const { project, asked, run } = await setUp({ files: { a: "old" }, homeFiles: DAMAGED, calls: [opaque("rm a")] });
    await run();
    expect([project.read("a"), asked]).toEqual(["old", [expect.stringContaining("move it away")]]);
  });

  test.for([
    ["accept", 1, null],
    ["decline", 2, "old"],
  ] as const)("the user is asked until they agree, once for the thread: %s", async ([decision, questions, left]) => {
    const { project, asked, run } = await setUp({ files, calls: [opaque("true"), opaque("rm a")], decision });
    await run();
    expect([asked.length, project.read("a")]).toEqual([questions, left]);
  });
});

test("an edit tool asks before it deletes a file that does not fit", async () => {
  const patch = "*** Begin Patch\n*** Delete File: huge\n*** End Patch";
  const { project, asked, run } = await setUp({
    files: { huge: HUGE },
    config: SMALL_STORE,
    calls: [callTool("apply_patch", { input: patch })],
  });
  await run();
  expect([asked, project.read("huge") === HUGE]).toEqual([
    [expect.stringContaining("could not bring back huge")],
    true,
  ]);
});
