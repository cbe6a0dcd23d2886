// Samples of what earlier versions stored. They never change: the program has to keep opening them.
import { chmodSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { openDatabase } from "@codex/host";
import { runCodex, say, TestApp, TestProject, transcript, writeFiles } from "@codex/testkit";
import { expect, test } from "vitest";

const SAMPLES = join(import.meta.dirname, "stored/1");
const threadId = "01a2addb-269a-7233-b710-49bf8f35631d";

/** Checkpoints expire, so theirs are dated now. */
function filledIn(file, project) {
  return readFileSync(file, "utf8")
    .replaceAll("{{ROOT}}", project.path(".."))
    .replaceAll("{{NOW}}", String(Date.now()));
}

/** A database is kept as the SQL that makes it. */
async function projectWithSamples() {
  const project = await TestProject.create({ files: { "a.txt": "new\n" }, replies: () => say("Done.") });
  const home = join(SAMPLES, "home");
  for (const name of readdirSync(home, { recursive: true, encoding: "utf8" })) {
    if (statSync(join(home, name)).isDirectory()) continue;
    const text = filledIn(join(home, name), project);
    if (name.endsWith(".sql"))
      openDatabase(join(project.codexHome, `${name}ite`), 0)
        .exec(text)
        .close();
    else writeFiles(project.codexHome, { [name]: text });
  }
  return project;
}

test("a thread opens with its name, section, attachment, compaction, revert and queued message", async () => {
  const app = await TestApp.open(await projectWithSamples());
  const { thread } = await app.request("thread/resume", { threadId });
  expect(thread).toMatchObject({ name: "sample", section: { name: "Later" } });
  expect(transcript(thread.turns)).toEqual(["Change a.txt", "Changed."]);
  expect(thread.turns[0]?.items.map(({ type }) => type)).toEqual(
    expect.arrayContaining(["reasoning", "commandExecution", "fileChange"]),
  );
  expect((await app.request("thread/attachment/list", { threadId })).data).toMatchObject([{ payload: { n: 1 } }]);
  expect((await app.request("promptHistory/list", {})).data).toEqual(["Change a.txt"]);
  const { text } = await app.model.request(0);
  expect(text).toMatch(/The summary\.[^]*Next/);
  expect(text).toContain("Prefers tabs.");
  expect(text).not.toContain("Drop this");
});

test("a thread opens with its notices", async () => {
  const app = await TestApp.open(await projectWithSamples());
  const { notices } = await app.request("thread/resume", { threadId: "01a2addb-269a-7233-b710-49bf8f35631e" });
  expect(notices).toMatchObject([{ level: "warning", message: "Mind the gap.", itemsBefore: 1 }]);
});

test("a team that was killed opens as cut off", async () => {
  const app = await TestApp.open(await projectWithSamples());
  const ref = { threadId: "01a2addb-269a-7233-b710-49bf8f35631e" };
  await app.request("thread/resume", ref);
  expect((await app.request("team/read", ref)).team).toMatchObject({
    isRunning: false,
    error: expect.stringContaining("cut off"),
    tasks: [{ status: "done" }, { status: "cancelled" }, { status: "blocked" }],
  });
});

test("goals, logins and checkpoints open", async () => {
  const project = await projectWithSamples();
  const json = async (...args) => JSON.parse((await runCodex(project, [...args, "--json"])).stdout);
  expect(await json("goal", "list")).toMatchObject([{ goal: "Pass", status: "completed" }]);
  expect(await json("login", "list")).toMatchObject([{ provider: "anthropic", name: "work" }]);
  await runCodex(project, ["undo", threadId]);
  expect(project.read("a.txt")).toBe("old\n");
});

test("checkpoints of version 3 still undo and redo", async () => {
  const files = {
    "a.txt": "new\n",
    "c.txt": "before\n",
    "mine.txt": "mine\n",
    moved: "only\n",
    ".gitignore": "*.env\n",
  };
  const project = await TestProject.create({ files });
  chmodSync(project.path("a.txt"), 0o755);
  symlinkSync("a.txt", project.path("link"));
  const sql = filledIn(join(SAMPLES, "../3/agent_checkpoints.sql"), project);
  openDatabase(join(project.codexHome, "agent_checkpoints.sqlite"), 0).exec(sql).close();
  await runCodex(project, ["redo"]);
  expect(project.read("c.txt")).toBe("after\n");
  await runCodex(project, ["undo"]);
  expect((await runCodex(project, ["undo"])).stderr).toMatch(/no other copy: moved\..*another thread: mine\.txt\./);
  expect((await runCodex(project, ["undo", "--skip-edited"])).stderr).toContain("ignored and so not restored: x.env");
  const names = ["a.txt", "c.txt", "gone/b.txt", "link", "mine.txt", "moved"];
  expect(names.map((name) => project.read(name))).toEqual(["old\n", "before\n", "kept\n", null, "mine\n", "only\n"]);
  expect(statSync(project.path("a.txt")).mode & 0o777).toBe(0o644);
});

test("a turn that was killed under version 3 is completed from its listing, and undone", async () => {
  const project = await TestProject.create({ files: { "a.txt": "spoilt\n" } });
  const killed = `INSERT INTO checkpoints SELECT 4, root, created_at - 5000, 'turn', thread_id, 'killed', 'Third', '2@gone', 1, 0, NULL, NULL
    FROM checkpoints WHERE id = 1`;
  const sql = filledIn(join(SAMPLES, "../3/agent_checkpoints.sql"), project);
  openDatabase(join(project.codexHome, "agent_checkpoints.sqlite"), 0).exec(sql).exec(killed).close();
  expect((await runCodex(project, ["undo"])).stderr).toContain("Nothing was changed");
  await runCodex(project, ["undo", "--force"]);
  expect([project.read("a.txt"), project.read("mine.txt")]).toEqual(["new\n", "mine\n"]);
});

test("scenarios, a model's script and results open, and exec's events keep their shape", async () => {
  const project = await TestProject.create();
  const [scenarios, script, results] = ["scenarios", "script", "results"].map((name) => join(SAMPLES, `${name}.jsonl`));
  const model = `fake/${script}`;
  expect(
    (await runCodex(project, ["eval", "run", "--scenarios", scenarios, "--output", "now", "-m", model])).status,
  ).toBe(0);
  const compared = await runCodex(project, ["eval", "compare", "--baseline", results, "--candidate", "now"]);
  expect(compared).toMatchObject({ status: 0, stderr: "" });
  const count = expect.any(Number);
  expect((await runCodex(project, ["exec", "--json", "-m", model, "go"])).events).toMatchObject([
    { type: "thread.started", thread_id: expect.any(String) },
    { type: "turn.started" },
    { type: "item.completed", item: { id: "item_0", type: "agent_message", text: "hi" } },
    { type: "turn.completed", usage: { input_tokens: count, cached_input_tokens: count, output_tokens: count } },
  ]);
});
