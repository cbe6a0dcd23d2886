import { readFileSync, rmSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { commandIn, LAST, large, project, SMALL_LIMIT } from "./helpers.ts";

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

test.for(["ls *.log | xargs truncate -s 0", 'for f in *.log; do truncate -s 0 "$f"; done'])(
  "holding a large file does not make truncate fail: %s",
  async (script) => {
    const { at, shell, undoer } = project({ "a.log": large("one") }, SMALL_LIMIT);
    await shell(script);
    await undoer.undo(LAST, {});
    expect(readFileSync(at("a.log"), "utf8")).toBe(large("one"));
  },
);
