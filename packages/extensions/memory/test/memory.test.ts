import { join } from "node:path";
import { openDatabase } from "@codex/host";
import { callTool, runCodex, say, startApp, tempFolder } from "@codex/testkit";
import { expect, test } from "vitest";

const remember = (scope, text) => say(`Noted.<memory scope="${scope}" key="deploy">${text}</memory>`, { chunk: 3 });
const lastSent = (app) => JSON.stringify(app.model.requests.at(-1).body);

test("a proposal is never shown, holds once accepted, replaces its key, and stays in its project", async () => {
  const app = await startApp({
    replies: (_, index) => [remember("workspace", "KESTREL"), remember("workspace", "OSPREY")][index / 2] ?? say("ok"),
  });
  const recalled = async (thread = {}) => (
    await app.ask("how do we deploy?", thread),
    lastSent(app).match(/KESTREL|OSPREY/g)
  );
  expect((await app.ask("remember")).reply).toBe("Noted.");
  expect(
    app
      .seen("item/agentMessage/delta")
      .map(({ delta }) => delta)
      .join(""),
  ).toBe("Noted.");
  expect(await recalled()).toBeNull();
  await app.request("memory/accept", app.seen("memory/saved")[0]!.memory);
  await app.ask("remember another");
  expect(await recalled()).toEqual(["KESTREL"]);
  const { id } = app.seen("memory/saved")[1]!.memory;
  expect((await runCodex(app.project, ["memory", "accept", String(id)])).status).toBe(0);
  expect([await recalled(), await recalled({ cwd: tempFolder() })]).toEqual([["OSPREY"], null]);
  await expect(app.request("memory/reject", { id })).rejects.toThrow(/forget it/);
  await app.request("memory/forget", { id });
  expect([await recalled(), (await runCodex(app.project, ["memory", "list", "--json"])).stdout]).toEqual([
    null,
    "[]\n",
  ]);
});

test("no memory replaces another unseen", async () => {
  const app = await startApp({ replies: [remember("workspace", "KESTREL"), remember("workspace", "OSPREY")] });
  const codex = async (...args: string[]) => {
    const { stdout, stderr } = await runCodex(app.project, ["memory", ...args]);
    return stdout + stderr;
  };
  for (const end of ["one", "two"])
    await app.request("memory/add", { scope: "user", text: `${"The same start. ".repeat(10)}${end}` });
  for (const prompt of ["remember", "remember another"]) await app.ask(prompt);
  const [first, second] = app.seen("memory/saved").map(({ memory }) => memory.id);
  await app.request("memory/accept", { id: first!, replacesId: null });
  await expect(app.request("memory/accept", { id: second!, replacesId: null })).rejects.toThrow(/replace "KESTREL"/);
  expect(await codex("list")).toMatch(/OSPREY \(would replace 3\)\n.*KESTREL\n.*two\n.*one\n/);
  expect(await codex("accept", String(second))).toContain("It replaced: KESTREL");
  expect(await codex("add", "HERON", "--key", "Deploy")).toContain("It replaced: OSPREY");
});

test("a session memory replaces at once only one that the model was told", async () => {
  const replies = ["KESTREL", "OSPREY", "HERON"].map((text) => remember("session", text));
  const app = await startApp({ config: "memory.max_bytes = 200", replies });
  const threadId = await app.startThread();
  for (const prompt of ["first", "second"]) await app.runTurn(threadId, prompt);
  await app.request("memory/add", { threadId, scope: "session", key: "deploy", text: "too long ".repeat(30) });
  await app.runTurn(threadId, "third");
  expect(app.seen("memory/saved").map(({ memory }) => [memory.status, memory.replaces?.text.slice(0, 8)])).toEqual([
    ["accepted", undefined],
    ["accepted", "KESTREL"],
    ["pending", "too long"],
  ]);
});

test("a session memory outlives a compaction, and no other thread gets it", async () => {
  const app = await startApp({ replies: [remember("session", "KESTREL"), say("A summary."), say("ok"), say("ok")] });
  const threadId = await app.startThread();
  await app.runTurn(threadId, "go");
  await app.request("thread/compact/start", { threadId });
  await app.finishTurnAt(1);
  await app.runTurn(threadId, "more");
  expect(lastSent(app)).toContain("(session, deploy) KESTREL");
  await app.ask("deploy");
  expect(lastSent(app)).not.toContain("KESTREL");
});

test("under the cap, matching memories come before newer ones, and none is told twice", async () => {
  const app = await startApp({ config: "memory.max_bytes = 200", replies: () => say("ok") });
  for (const text of ["We deploy on Fridays", ...Array.from({ length: 20 }, (_, n) => `Unrelated fact ${n}`)])
    await app.request("memory/add", { scope: "user", text });
  const threadId = await app.startThread();
  for (const prompt of ['deploying "AND (', "deploy"]) await app.runTurn(threadId, prompt);
  expect(lastSent(app).match(/Fridays|fact \d+/g)).toEqual(["Fridays", "fact 19", "fact 18"]);
});

test("memory_search looks in memories, past threads and knowledge bases, and a broken one hides no other", async () => {
  const file = join(tempFolder(), "kb.sqlite");
  openDatabase(file)
    .exec("CREATE VIRTUAL TABLE notes USING fts5 (title, body); INSERT INTO notes VALUES ('Row', 'heron wades')")
    .close();
  const docs = tempFolder({ "a/guide.md": "\ufeffIntro\r\n# Birds\r\nThe heron fishes.\r\n" });
  const config = `knowledge_bases = { gone = { path = "/no/such" }, rows = { path = "${file}" }, docs = { path = "${docs}" } }`;
  const app = await startApp({
    config,
    replies: [say("A heron flew by."), callTool("memory_search", { query: "heron" }), say("ok")],
  });
  await app.request("memory/add", { scope: "workspace", cwd: app.project.cwd, text: "Herons are grey" });
  await app.ask("earlier");
  await app.ask("search");
  expect(app.model.requests.at(-1)?.toolResults[0]).toMatch(
    /Herons are grey[^]*heron flew by[^]*gone\nIt cannot be searched[^]*Row \| heron wades[^]*guide\.md:2\n# Birds/,
  );
});

test("a folder's list has its threads' own memories, and the scope project is the workspace", async () => {
  const reply = say('<memory>Mine.</memory><memory scope="project">Ours.</memory>Done.');
  const app = await startApp({ replies: [reply] });
  await app.ask("go");
  expect((await app.request("memory/list", { cwd: app.project.cwd })).data).toMatchObject([
    { scope: "workspace", status: "pending" },
    { scope: "session", status: "accepted" },
  ]);
  expect((await app.request("memory/list", { cwd: app.project.home })).data).toEqual([]);
});

test("an edited memory keeps its id, is found by its new words, and reaches an open thread", async () => {
  const app = await startApp({ replies: () => say("ok") });
  const { cwd } = app.project;
  const { id } = (await app.request("memory/add", { scope: "workspace", cwd, text: "Deploy to KESTREL" })).memory;
  const threadId = await app.startThread();
  await app.runTurn(threadId, "deploy");
  expect((await runCodex(app.project, ["memory", "edit", String(id), "Ship to OSPREY"])).status).toBe(0);
  await app.runTurn(threadId, "again");
  expect(lastSent(app)).toContain("Ship to OSPREY (The user edited this.");
  await app.ask("osprey");
  expect(lastSent(app)).toMatch(/^(?![^]*kestrel)[^]*Ship to OSPREY/i);
  const stale = app.request("memory/edit", { id, text: "Mine", expectedText: "Deploy to KESTREL" });
  await expect(stale).rejects.toThrow('changed to "Ship to OSPREY"');
  await expect(app.request("memory/edit", { id, text: " " })).rejects.toThrow("1 to 2000 characters");
  expect((await app.request("memory/list", { cwd })).data).toMatchObject([{ id, text: "Ship to OSPREY" }]);
});
