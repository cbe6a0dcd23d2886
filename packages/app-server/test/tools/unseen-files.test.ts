import { applyPatch, callTool, gate, patchOf, runCommand, say, startApp, waitFor } from "@codex/testkit";
import { expect, test } from "vitest";

const TEXT = "first line\n  second line\n\nthird line\n";
const files = { "docs/my notes": TEXT, other: "no final break", picture: "\0\u0001" };
const write = (content = "new\n", path = "docs/my notes") => callTool("write_file", { path, content });
const read = (range = {}) => callTool("read_file", { path: "docs/my notes", ...range });
const edit = callTool("edit_file", { path: "docs/my notes", old_text: "first", new_text: "1st" });
const patch = (...lines) => applyPatch(patchOf(...lines));
const deleteAndAdd = patch("*** Delete File: docs/my notes", "*** Add File: docs/my notes", "+new");
const scriptedAdd = (first) =>
  runCommand(`${first}; cd docs; apply_patch <<'END'\n${patchOf("*** Add File: my notes", "+new")}\nEND\necho applied`);
const notesOf = (app) => app.project.read("docs/my notes");
const lastResult = (app) => app.model.requests.at(-1).toolResults.at(-1);

test.for([
  ["write_file", [write()], /destroy 3 lines that you have not read. No file was changed. Read all of it/],
  ["Add File", [patch("*** Add File: b", "+b", "*** Add File: docs/my notes", "+new")], /destroy 3 lines/],
  ["Move to", [patch("*** Update File: other", "*** Move to: docs/my notes")], /destroy 3 lines/],
  ["a write after a partial read", [read({ limit: 2 }), write()], /destroy 1 line that/],
  ["a write after a command that only names it", [runCommand("wc 'docs/my notes'"), write()], /destroy 3 lines/],
  ["a write in the same reply as the read", [[read(), write()]], /destroy 3 lines/],
  ["Add File in a longer script", [scriptedAdd("touch b")], /command did not run.*destroy 3 lines/],
  ["a second try", [write(), write()], /destroy 3 lines/],
  ["a write over a binary file", [write("x", "picture")], /binary or too large.*delete it/],
] as const)("a file that was not read survives %s, and nobody is asked", async ([, replies, reason]) => {
  const app = await startApp({ files, replies: [...replies, say("ok")] as never });
  await app.ask("go");
  expect(lastResult(app)).toMatch(reason);
  expect([...Object.keys(files), "b"].map((name) => app.project.read(name))).toEqual([...Object.values(files), null]);
  expect(app.seen("item/started").filter(({ item }) => item.type === "fileChange")).toEqual([]);
});

test.for([
  ["read_file", [read()]],
  ["reading in pieces", [read({ limit: 2 }), runCommand("sed -n '3,200p' 'docs/my notes'")]],
  ["cat after cd", [runCommand("cd docs && cat 'my notes'")]],
  ["cat of several files", [runCommand("cat other docs/*")]],
  ["numbered lines", [runCommand("nl -ba docs/my\\ notes | sed -n 1,99p")]],
  ["a search", [runCommand("grep -rn line docs")]],
  ["a read and an edit", [[read(), edit]]],
  ["its own write", [read(), write("between\n")]],
  ["its own here-document", [read(), runCommand("cat > 'docs/my notes' <<END\nbetween\nEND")]],
  [
    "a move of a file that it read",
    [
      read(),
      patch("*** Update File: docs/my notes", "*** Move to: t"),
      patch("*** Update File: t", "*** Move to: docs/my notes"),
    ],
  ],
] as const)("a file may be replaced after %s", async ([, replies]) => {
  const app = await startApp({ files, replies: [...replies, write(), say("ok")] as never });
  await app.ask("go");
  expect(notesOf(app)).toBe("new\n");
});

test.for([
  ["the user has quoted it", `Rewrite this:\n${TEXT}`, write(), "new\n"],
  ["the write keeps each line", "go", write(`${TEXT}new\n`), `${TEXT}new\n`],
  ["the patch deletes it by name", "go", deleteAndAdd, "new\n"],
  [
    "the patch moves it away",
    "go",
    patch("*** Update File: docs/my notes", "*** Move to: t", "*** Add File: docs/my notes", "+new"),
    "new\n",
  ],
] as const)("no read is needed where %s", async ([, prompt, call, text]) => {
  const app = await startApp({ files, replies: [call, say("ok")] });
  await app.ask(prompt);
  expect(notesOf(app)).toBe(text);
});

test.for([
  ["write_file", [write()]],
  ["a patch that deletes and adds it", [deleteAndAdd]],
  ["a write after an edit and a glance", [edit, read({ limit: 1 }), write()]],
] as const)("a line that the user removed since the read does not come back by %s", async ([, replies]) => {
  const held = gate();
  const [first, ...rest] = replies;
  const app = await startApp({
    files,
    replies: [read(), [waitFor(held.opened), first], ...rest, say("ok"), read(), write(), say("ok")],
  });
  const threadId = await app.startThread();
  const turn = app.runTurn(threadId, "go");
  await app.model.request(1);
  app.project.write({ "docs/my notes": "first line\nthird line\n" });
  held.open();
  await turn;
  expect(lastResult(app)).toMatch(/has changed since you last read or wrote it.*Read all of it/);
  expect(notesOf(app)).toMatch(/ line\nthird line\n$/);
  await app.runTurn(threadId, "again");
  expect(notesOf(app)).toBe("new\n");
});

test.for(["thread/resume", "thread/fork"] as const)(
  "what was read is known after a compaction and %s",
  async (method) => {
    const reading = [read(), callTool("read_file", { path: "other" })];
    const replies = [reading, say("ok"), say("A summary."), [write(), write("new\n", "other")], say("ok")];
    const first = await startApp({ files, replies });
    const threadId = await first.startThread();
    await first.runTurn(threadId, "read");
    await first.request("thread/compact/start", { threadId });
    await first.finishTurnAt(1);
    first.project.write({ other: "mine" });
    const app = await first.restart();
    await app.runTurn((await app.request(method, { threadId })).thread.id, "write");
    expect([notesOf(app), app.project.read("other")]).toEqual(["new\n", "mine"]);
    expect(lastResult(app)).toContain("has changed since");
  },
);

test("a reverted conversation knows only the version that it had read by then", async () => {
  const replies = [read(), say("ok"), write("later\n"), say("ok"), write(), say("ok"), write(), say("ok")];
  const first = await startApp({ files, replies });
  const threadId = await first.startThread();
  await first.runTurn(threadId, "read");
  const { id: beforeTurnId } = await first.runTurn(threadId, "write");
  await first.request("thread/revert", { threadId, beforeTurnId });
  await first.runTurn(threadId, "write");
  expect(lastResult(first)).toContain("has changed since");
  const app = await first.restart();
  await app.request("thread/resume", { threadId });
  await app.runTurn(threadId, "write");
  expect(notesOf(app)).toBe("later\n");
});

test("the middle of a result that was cut for a small window has not been read", async () => {
  const long = Array.from({ length: 1500 }, (_, n) => `this is line ${n}\n`).join("");
  const app = await startApp({
    config: "model_context_window = 16000",
    files: { "docs/my notes": long },
    replies: [read(), write(), say("ok")],
  });
  await app.ask("go");
  expect(lastResult(app)).toMatch(/destroy \d+ lines/);
  expect(notesOf(app)).toBe(long);
});

test.for([
  ["read", [read(), scriptedAdd("true")]],
  ["removed first", [scriptedAdd("rm 'docs/my notes'")]],
] as const)("a longer script may patch over a file that was %s", async ([, replies]) => {
  const app = await startApp({ files, replies: [...replies, say("ok")] as never });
  await app.ask("go");
  expect(notesOf(app)).toBe("new\n");
});
