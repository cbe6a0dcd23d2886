import { closeSync, openSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { commandIn, fill, LAST, large, MB, openStore, project, SMALL_LIMIT } from "./helpers.ts";

test("a large file comes back though another hard link to it is left", async () => {
  const { at, sh, shell, undoer } = project({ a: large("one") }, SMALL_LIMIT);
  sh("ln a b");
  expect(await shell("rm a")).toEqual([]);
  await undoer.undo(LAST, {});
  expect(readFileSync(at("a"), "utf8")).toBe(large("one"));
});

test("a large file does not become the turn's own by being linked", async () => {
  const { root, at, sh, begin, undoer } = project({ a: large("one") }, SMALL_LIMIT);
  const recording = begin();
  for (const script of ["ln a b", "echo two > b"]) {
    const access = commandIn(root, script);
    await recording.before(access);
    sh(script);
    await recording.after(access);
  }
  expect(await recording.end()).toEqual([]);
  await undoer.undo(LAST, {});
  expect(readFileSync(at("a"), "utf8")).toBe(large("one"));
});

test.runIf(process.platform === "linux")("a removed large file is stored while the command still runs", async () => {
  const { at, command, store } = project({ a: large("one") }, SMALL_LIMIT);
  await command(async () => {
    rmSync(at("a"));
    await vi.waitFor(() => expect(store.contents.large.list().size).toBe(1));
  });
});

test.for([
  "sh empty.sh",
  "sh empty-one.sh a.log",
  "ls *.log | xargs truncate -s 0",
  'for f in *.log; do truncate -s 0 "$f"; done',
])("holding a large file does not make truncate fail: %s", async (script) => {
  const { at, shell, undoer } = project(
    {
      "a.log": large("one"),
      "empty.sh": "find . -name '*.log' | xargs truncate -s 0",
      "empty-one.sh": 'truncate -s 0 "$1"',
    },
    SMALL_LIMIT,
  );
  await shell(script);
  await undoer.undo(LAST, {});
  expect(readFileSync(at("a.log"), "utf8")).toBe(large("one"));
});

test.for([
  ["a repository", 130],
  ["a plain folder", 520],
] as const)("in %s, files too many to copy come back from whatever a program does", async ([kind, count]) => {
  const { at, home, store, program, commitAll, undoer } = project({
    ".gitignore": "data/",
    "data/a": "a",
    "data/sub/b": "b",
  });
  if (kind === "a repository") commitAll();
  fill(at("data"), count);
  expect(await program("true")).toEqual([]);
  expect(statSync(join(home, "agent_checkpoints.sqlite")).size).toBeLessThan(MB);
  expect(store.contents.large.list().size).toBe(process.platform === "linux" ? 0 : count + 2);
  for (const script of [
    "echo new > data/a; gzip data/1.jpg; rm -r data/sub",
    "mv data old",
    "rm -r data/sub data/1?.jpg",
  ]) {
    expect(await program(script)).toEqual([]);
    expect(await undoer.undo(LAST, {})).toMatchObject({ applied: true, failures: [], leftOut: [] });
    const texts = ["data/a", "data/sub/b"].map((name) => readFileSync(at(name), "utf8"));
    expect([texts, readdirSync(at("data")).length, statSync(at("data/1.jpg")).size]).toEqual([
      ["a", "b"],
      count + 2,
      MB,
    ]);
  }
});

test("an edit and then a program, in a folder that is not copied, are undone with no question", async () => {
  const { root, at, begin, commitAll, undoer } = project({ ".gitignore": "data/", "data/a": "old" });
  commitAll();
  fill(at("data"), 130);
  const recording = begin();
  for (const access of [{ kind: "write" as const, paths: [at("data/a")] }, commandIn(root)]) {
    await recording.before(access);
    if (access.kind === "write") writeFileSync(at("data/a"), "edited");
    else rmSync(at("data/a"));
    await recording.after(access);
  }
  await recording.end();
  expect(await undoer.undo(LAST, {})).toMatchObject({ applied: true, conflicts: [] });
  expect(readFileSync(at("data/a"), "utf8")).toBe("old");
});

test("a very large file that gets no lease is copied once, and comes back when a program overwrites it", async () => {
  const { at, home, store, program, undoer } = project({ db: "x".repeat(40 * MB) });
  // A file that is open for writing cannot be leased.
  const file = openSync(at("db"), "r+");
  await program("true");
  const copies = store.contents.large.list();
  for (const hours of [0, 2]) openStore(home).prune({}, Date.now() + hours * 3_600_000);
  await program("true");
  expect([copies.size, store.contents.large.list()]).toEqual([1, copies]);
  expect(await program("echo spoilt > db")).toEqual([]);
  closeSync(file);
  await undoer.undo(LAST, {});
  expect(statSync(at("db")).size).toBe(40 * MB);
});
