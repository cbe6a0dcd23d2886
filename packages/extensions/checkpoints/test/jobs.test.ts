// Commands that outlast their turn. Each waits for the file `go` in the project's `node_modules`, which undo leaves out.
import { rmSync } from "node:fs";
import { runCommand, say, startApp, until, useBackend, writeFiles } from "@codex/testkit";
import { describe, expect, test, vi } from "vitest";

vi.mock("../src/scan/measure.ts", async (original) => ({ ...(await original()), MAX_UNCOPIED_FILES: 200 }));

const WAIT = "until test -e node_modules/go; do sleep 0.02; done";
const BIG = "x".repeat(1_100_000);
const MANY = Object.fromEntries(Array.from({ length: 201 }, (_, n) => [`many/${n}`, ""]));
const inBackground = (script) => runCommand(`(${script}) > /dev/null 2>&1 &`);

async function setUp(files, replies, config = "") {
  const app = await startApp({ files: { "package.json": "{}", "node_modules/a": "", ...files }, replies, config });
  const { project } = app;
  rmSync(project.path(".git"), { recursive: true });
  const threadId = await app.startThread({ sandbox: "workspace-write" });
  await app.runTurn(threadId, "first");
  const jobs = async () => (await app.request("thread/backgroundTerminals/list", { threadId })).data;
  return {
    app,
    project,
    threadId,
    go: () => writeFiles(project.cwd, { "node_modules/go": "" }),
    ended: () => vi.waitFor(async () => expect(await jobs()).toEqual([]), { timeout: 15_000 }),
    undo: (options = {}) => app.request("checkpoint/undo", { threadId, ...options }),
  };
}

describe("a command that outlasts its turn", () => {
  useBackend("bubblewrap");

  test.for([
    ["an ordinary project", {}],
    ["a folder with too many files", MANY],
  ] as const)("has its removal undone with the turn, in %s", async ([, more]) => {
    const { app, project, go, ended, undo } = await setUp({ ...more, "data/a": "a", "data/big": BIG }, [
      runCommand("echo new > made"),
      inBackground(`${WAIT}; rm -rf data`),
      say("ok"),
    ]);
    go();
    await ended();
    expect(project.read("data/a")).toBe(null);
    expect(await undo()).toMatchObject({ applied: true, conflicts: [], leftOut: [], warnings: [] });
    expect([project.read("data/a"), project.read("data/big") === BIG, project.read("made")]).toEqual(["a", true, null]);
    expect(app.seen("warning")).toEqual([]);
  });

  test("has what a program changed undone after a question, and its turn keeps its place", async () => {
    const { app, project, threadId, go, ended, undo } = await setUp(
      { db: BIG, mine: "old", "migrate.js": "require('fs').writeFileSync('d' + 'b', 'migrated')" },
      [inBackground(`${WAIT}; node migrate.js`), say("ok"), runCommand("echo new > later"), say("ok")],
    );
    await app.runTurn(threadId, "second");
    writeFiles(project.cwd, { mine: "saved" });
    go();
    await ended();
    expect(await undo()).toMatchObject({ applied: true, turns: [{ prompt: "second" }], fileCount: 1 });
    expect(await undo()).toMatchObject({ applied: false, uncertain: ["db", "mine"].map((name) => project.path(name)) });
    await undo({ onConflict: "overwrite" });
    expect(project.read("db") === BIG).toBe(true);
  });

  test("while it runs, has only its named removals undone, and the user is told", async () => {
    const { project, go, undo } = await setUp({ "data/a": "a", mine: "old" }, [
      inBackground(`${WAIT}; rm -rf data; touch built; sleep 60`),
      say("ok"),
    ]);
    go();
    await until(() => project.read("built") !== null, "the job");
    writeFiles(project.cwd, { mine: "saved" });
    expect(await undo()).toMatchObject({
      applied: true,
      warnings: [expect.stringMatching(/rm -rf.* is still running/)],
    });
    expect(["data/a", "mine", "built"].map((name) => project.read(name))).toEqual(["a", "saved", ""]);
  });

  test("is recorded up to its end when the agent quits", async () => {
    const { app, project, threadId, go } = await setUp({ a: "a" }, [
      inBackground(`${WAIT}; rm a; sleep 60`),
      say("ok"),
    ]);
    go();
    await until(() => project.read("a") === null, "the job");
    await (await app.restart()).request("checkpoint/undo", { threadId });
    expect(project.read("a")).toBe("a");
  });

  test("keeps its changes if it is a server", async () => {
    const server = `const fs = require("fs");
      require("net").createServer().listen(0, "127.0.0.1", () => fs.writeFileSync("node_modules/up", ""));
      setInterval(() => fs.existsSync("node_modules/go") && (fs.writeFileSync("db", "served"), process.exit()), 20);`;
    const { project, go, ended, undo } = await setUp({ "server.js": server, db: "old" }, [
      inBackground("node server.js"),
      runCommand("until test -e node_modules/up; do sleep 0.02; done; touch made", { yield_time_ms: 30_000 }),
      say("ok"),
    ]);
    go();
    await ended();
    expect(await undo()).toMatchObject({ applied: true, fileCount: 1 });
    expect([project.read("db"), project.read("made")]).toEqual(["served", null]);
  });

  test("is named in a warning when a file appears that undo cannot keep from it", async () => {
    const { app, project, threadId } = await setUp(
      {},
      [inBackground(`${WAIT}; ./clean`), say("ok"), runCommand("node -e 0"), say("ok")],
      "checkpoints.max_store_mb = 1",
    );
    writeFiles(project.cwd, { huge: BIG });
    await app.runTurn(threadId, "second");
    expect(app.seen("warning")).toMatchObject([
      { message: expect.stringMatching(/cannot bring back.*clean.* in huge/) },
    ]);
  });
});
