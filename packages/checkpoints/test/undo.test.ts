import {
  chmodSync,
  copyFileSync,
  linkSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { tempFolder, writeFiles } from "@codex/testkit";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { Recording } from "../src/recording.ts";
import { CheckpointStore } from "../src/store.ts";
import { Undoer } from "../src/undo.ts";

const LAST = { turnIds: null, all: false };

function project(files = {}, config = {}) {
  const scope = { root: tempFolder(files), config };
  const store = new CheckpointStore(tempFolder());
  onTestFinished(() => store.close());
  async function turn(work: (recording: Recording) => unknown) {
    const recording = new Recording(store, scope, { threadId: "thread", turnId: "turn", prompt: "go" });
    await work(recording);
    return recording.end();
  }
  const command = (work: () => void) => turn((recording) => recording.beforeCommand().then(work));
  return { ...scope, store, turn, command, undoer: new Undoer(store, scope), at: (name) => join(scope.root, name) };
}

function tree(folder) {
  const describe = (path) => {
    const stats = lstatSync(path);
    if (stats.isSymbolicLink()) return readlinkSync(path);
    return [stats.mode, stats.isDirectory() ? tree(path) : readFileSync(path, "hex")];
  };
  return Object.fromEntries(readdirSync(folder).map((name) => [name, describe(join(folder, name))]));
}

test("after any edits, each undo gives the same bytes and modes, and each redo too", async () => {
  const name = fc
    .array(fc.constantFrom("a", "b", "é x"), { minLength: 1, maxLength: 3 })
    .map((parts) => parts.join("/"));
  const kinds = fc.constantFrom("write", "write", "tool", "folder", "remove", "move", "chmod", "link");
  const edit = fc.record({
    kind: kinds,
    path: name,
    other: name,
    bytes: fc.uint8Array({ maxLength: 2 }),
    mode: fc.constantFrom(0o700, 0o750, 0o777),
  });
  const property = fc.asyncProperty(
    fc.array(fc.array(edit, { maxLength: 10 }), { minLength: 2, maxLength: 4 }),
    async (turns) => {
      const { root, at, turn, undoer } = project();
      const states = [tree(root)];
      for (const edits of turns) {
        await turn(async (recording) => {
          for (const { kind, path, other, bytes, mode } of edits) {
            // Edit tools name real paths, and the links here lead nowhere.
            if (kind === "tool") recording.beforeEdit([at(path)]);
            else await recording.beforeCommand();
            const write = () => writeFiles(root, { [path]: bytes });
            const actions: Record<string, () => unknown> = {
              write,
              tool: write,
              folder: () => mkdirSync(at(path), { recursive: true }),
              remove: () => rmSync(at(path), { recursive: true }),
              move: () => renameSync(at(path), at(other)),
              chmod: () => chmodSync(at(path), mode),
              link: () => symlinkSync(`/dev/null/${other}`, at(path)),
            };
            await Promise.resolve()
              .then(actions[kind])
              .catch(() => {});
          }
        });
        if ((await undoer.list(null)).length === states.length) states.push(tree(root));
        expect(tree(root)).toEqual(states.at(-1));
      }
      for (const state of states.toReversed().slice(1)) {
        expect(await undoer.undo(LAST, {})).toMatchObject({ applied: true, failures: [] });
        expect(tree(root)).toEqual(state);
      }
      for (const state of states.slice(1)) {
        expect(await undoer.redo({})).toMatchObject({ applied: true, failures: [] });
        expect(tree(root)).toEqual(state);
      }
    },
  );
  await fc.assert(property, { seed: 7, numRuns: 120 });
});

test("ignored and very large files are never copied, and the user is told of them", async () => {
  const files = {
    ".gitignore": "*.log\nout/\n",
    "a.log": "old",
    "out/x": "old",
    big: "x".repeat(2 ** 20 + 1),
    small: "old",
  };
  const { root, at, command, undoer } = project(files, { checkpoints: { max_file_mb: 1 } });
  const lost = await command(() => {
    writeFiles(root, { "a.log": "newer", small: "new" });
    rmSync(at("big"));
    rmSync(at("out"), { recursive: true });
  });
  const { leftOut, changes } = await undoer.undo(LAST, {});
  expect([lost, changes.map(({ path }) => path)]).toEqual([["a.log", "big", "out"], [at("small")]]);
  expect(leftOut).toEqual([
    { path: at("a.log"), reason: "ignored" },
    { path: at("big"), reason: "large" },
    { path: at("out/"), reason: "ignored" },
  ]);
});

test("a file that was moved in from what is not covered is a conflict, wherever later turns take it", async () => {
  const files = { ".gitignore": "*.env\n", "a.env": "1", "b.env": "2", "c.env": "3", over: "4", covered: "5" };
  const { at, command, undoer } = project(files);
  const outside = tempFolder({ download: "6" });
  // The files must be older than the turn.
  await sleep(50);
  await command(() => {
    renameSync(at("a.env"), at("moved"));
    renameSync(at("b.env"), at("over"));
    renameSync(join(outside, "download"), at("download"));
    linkSync(at("c.env"), at("linked"));
    copyFileSync(at("c.env"), at("copied"));
    renameSync(at("covered"), at("renamed"));
    writeFileSync(at("renamed"), "edited");
  });
  await sleep(50);
  await command(() => renameSync(at("moved"), at("moved on")));
  const movedIn = ["download", "moved on", "over"].map(at);
  const result = await undoer.undo({ turnIds: null, all: true }, {});
  expect([result.applied, result.conflicts.toSorted(), result.movedIn.toSorted()]).toEqual([false, movedIn, movedIn]);
});

test("the user is told when a file whose name is not UTF-8 is deleted", async () => {
  const { at, command } = project({ a: "" });
  const path = Buffer.concat([Buffer.from(at("caf")), Buffer.from([0xe9])]);
  writeFileSync(path, "text");
  expect(await command(() => writeFileSync(at("b"), ""))).toEqual([]);
  expect(await command(() => rmSync(path))).toEqual(["caf\uFFFD"]);
});

test("the user is told when a repository is deleted, and not when one is written", async () => {
  const { root, at, command, undoer } = project({ ".git/HEAD": "", "sub/.git/HEAD": "", "sub/a": "" });
  expect(await command(() => writeFiles(root, { ".git/index": "", "sub/.git/index": "" }))).toEqual([]);
  expect(await undoer.list(null)).toEqual([]);
  expect(await command(() => rmSync(at("sub"), { recursive: true }))).toEqual(["sub/.git"]);
  expect((await undoer.undo(LAST, {})).leftOut).toEqual([{ path: at("sub/.git"), reason: "ignored" }]);
});

test("files that a turn stops ignoring, or begins to, are not taken for added or deleted", async () => {
  const { root, at, command, undoer } = project({ ".gitignore": "one/\n", "one/deep/a": "1", "two/b": "2" });
  const before = tree(root);
  await command(() => writeFileSync(at(".gitignore"), "two/\n"));
  await undoer.undo(LAST, {});
  expect(tree(root)).toEqual(before);
});

test("an edit that a redo overwrites comes back with the next undo", async () => {
  const { root, command, undoer } = project({ a: "old", b: "old" });
  await command(() => writeFiles(root, { a: "first", b: "first", made: "first" }));
  await command(() => writeFiles(root, { a: "second" }));
  const all = { turnIds: null, all: true };
  await undoer.undo(all, {});
  writeFiles(root, { a: "mine", made: "mine" });
  const edited = tree(root);
  expect(await undoer.redo({ onConflict: "overwrite" })).toMatchObject({ applied: true });
  expect(await undoer.undo(all, {})).toMatchObject({ applied: true });
  expect(tree(root)).toEqual(edited);
});

test("an undo that skipped every file can be redone, and then forced", async () => {
  const { root, at, command, undoer } = project({ a: "old" });
  await command(() => writeFiles(root, { a: "new" }));
  writeFiles(root, { a: "mine" });
  await undoer.undo(LAST, { onConflict: "skip" });
  await undoer.redo({});
  await undoer.undo(LAST, { onConflict: "overwrite" });
  expect(readFileSync(at("a"), "utf8")).toBe("old");
});

test("a folder that has become a link is not written through", async () => {
  const { at, command, undoer } = project({ "src/a": "old" });
  const outside = tempFolder();
  await command(() => rmSync(at("src/a")));
  rmSync(at("src"), { recursive: true });
  symlinkSync(outside, at("src"));
  expect((await undoer.undo(LAST, { onConflict: "overwrite" })).failures).toMatchObject([
    { reason: expect.stringContaining("symbolic link") },
  ]);
  expect(readdirSync(outside)).toEqual([]);
});

test("old checkpoints go with their contents, and a full store loses the oldest first", async () => {
  const hours = (count) => Date.now() + count * 3_600_000;
  for (const [checkpoints, age] of [
    [{}, 24 * 15],
    [{ max_store_mb: 0 }, 5],
  ] as const) {
    const { at, command, undoer, store } = project({ a: "first" });
    await command(() => writeFileSync(at("a"), "second"));
    const oldHash = store.journal.changes(1)[0]!.before.slice(-43);
    await command(() => writeFileSync(at("a"), "third"));
    store.prune({ checkpoints });
    store.prune({}, hours(2));
    expect(await undoer.list(null)).toHaveLength(2);
    store.prune({ checkpoints }, hours(age));
    expect(await undoer.list(null)).toHaveLength(1);
    expect(() => store.blobs.get(oldHash)).toThrow(/no longer stored/);
    await undoer.undo(LAST, {});
    expect(readFileSync(at("a"), "utf8")).toBe("second");
  }
});
