import { chmodSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { rm, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { matchesName } from "../src/record/targets.ts";
import { commandIn, FILLER, LAST, large, openStore, project, SMALL_LIMIT, tree } from "./helpers.ts";

test.for([
  ["small", {}, 80],
  ["watched", FILLER, 12],
] as const)(
  "after any edits in a %s project, each undo gives the same bytes and modes, and each redo too",
  async ([, files, numRuns]) => {
    const name = fc
      .array(fc.constantFrom("a", "b", "é x"), { minLength: 1, maxLength: 3 })
      .map((parts) => parts.join("/"));
    const edit = fc.record({
      kind: fc.constantFrom("write", "write", "large", "tool", "folder", "remove", "move", "move", "chmod", "link"),
      path: name,
      other: name,
      bytes: fc.uint8Array({ maxLength: 2 }),
      mode: fc.constantFrom(0o700, 0o750, 0o777),
    });
    const property = fc.asyncProperty(
      fc.array(fc.array(edit, { maxLength: 10, size: "max" }), { minLength: 2, maxLength: 4 }),
      async (turns) => {
        const { root, at, begin, undoer } = project(files, SMALL_LIMIT);
        const states = [tree(root)];
        for (const edits of turns) {
          const recording = begin();
          for (const { kind, path, other, bytes, mode } of edits) {
            // Edit tools name real paths, and the links here lead nowhere.
            const access = kind === "tool" ? { kind: "write" as const, paths: [at(path)] } : commandIn(root);
            const write = (content) => {
              mkdirSync(dirname(at(path)), { recursive: true });
              return writeFile(at(path), content);
            };
            const actions: Record<string, () => unknown> = {
              write: () => write(bytes),
              tool: () => write(bytes),
              large: () => write(large(bytes.join())),
              folder: () => mkdirSync(at(path), { recursive: true }),
              remove: () => rmSync(at(path), { recursive: true }),
              move: () => renameSync(at(path), at(other)),
              chmod: () => chmodSync(at(path), mode),
              link: () => symlinkSync(`/dev/null/${other}`, at(path)),
            };
            await recording.before(access);
            await Promise.resolve()
              .then(actions[kind])
              .catch(() => {});
            await recording.after(access);
          }
          expect(await recording.end()).toEqual([]);
          if ((await undoer.list(null)).length === states.length) states.push(tree(root));
          expect(tree(root)).toEqual(states.at(-1));
        }
        for (const state of states.toReversed().slice(1)) {
          expect(await undoer.undo(LAST, {})).toMatchObject({ applied: true, failures: [], leftOut: [] });
          expect(tree(root)).toEqual(state);
        }
        for (const state of states.slice(1)) {
          expect(await undoer.redo({})).toMatchObject({ applied: true, failures: [], leftOut: [] });
          expect(tree(root)).toEqual(state);
        }
      },
    );
    await fc.assert(property, { seed: 7, numRuns });
  },
);

const NAMES = ["tracked", "also-tracked", "ignored", "also-ignored", "large", "also-large", "new"];

/** A thread's `named` command says which file it changes. `user` saves a file, once no command is running. */
const move = fc.record({
  kind: fc.constantFrom("start", "start", "change", "change", "change", "stop", "edit", "user"),
  thread: fc.constantFrom(0, 1),
  name: fc.constantFrom(...NAMES),
  isNamed: fc.boolean(),
  isRemoval: fc.constantFrom(false, false, true),
});

test("with two threads and a user at work, undo takes back one turn's changes and no version is lost", async () => {
  const property = fc.asyncProperty(
    fc.array(move, { maxLength: 24, size: "max" }),
    fc.boolean(),
    async (moves, isOneProcess) => {
      const contentOf = (name, text) => (name.includes("large") ? large(text) : text);
      const files = Object.fromEntries(NAMES.slice(0, -1).map((name) => [name, contentOf(name, `first ${name}`)]));
      const { root, home, at, begin, undoer, commitAll, store } = project(
        { ...files, ".gitignore": "*ignored\n*large\n" },
        SMALL_LIMIT,
      );
      commitAll();
      const read = (name) => (existsSync(at(name)) ? readFileSync(at(name), "utf8") : null);
      const recordings = [begin(), begin({}, isOneProcess ? store : openStore(home))];
      const running: ({ access; name: string | null } | null)[] = [null, null];
      const history: { name; author; before; isClear: boolean }[] = [];
      const change = async (name, author, isRemoval, isClear) => {
        const before = read(name);
        // A file that comes and goes within one command is seen only by the other thread, so each is removed at most once.
        const removes = isRemoval && before === files[name];
        await (removes ? rm(at(name)) : writeFile(at(name), contentOf(name, `version ${history.length}`)));
        history.push({ name, author, before, isClear });
      };
      const stop = async (thread) => {
        if (running[thread]) await recordings[thread]!.after(running[thread].access);
        running[thread] = null;
      };
      for (const { kind, thread, name, isNamed, isRemoval } of moves) {
        const own = running[thread];
        if (kind === "stop") await stop(thread);
        if (kind === "user")
          await stop(0)
            .then(() => stop(1))
            .then(() => change(name, "user", isRemoval, true));
        if (kind === "change" && own) await change(own.name ?? name, thread, isRemoval, !running[1 - thread]);
        if (kind === "start" && !own) {
          const access = commandIn(root, isNamed ? `./program > ${name}` : "./program");
          await recordings[thread]!.before(access);
          running[thread] = { access, name: isNamed ? name : null };
          if (isNamed) await change(name, thread, false, running[1 - thread]?.name !== name);
        }
        if (kind === "edit" && !own) {
          const access = { kind: "write" as const, paths: [at(name)] };
          await recordings[thread]!.before(access);
          await change(name, thread, false, true);
          await recordings[thread]!.after(access);
        }
        await sleep(2);
      }
      await stop(0).then(() => stop(1));
      for (const recording of recordings) expect(await recording.end()).toEqual([]);

      const [final, last] = [tree(root), Object.fromEntries(NAMES.map((name) => [name, read(name)]))];
      for (const thread of [0, 1]) {
        const selection = { turnIds: [`turn ${thread + 1}`], all: true };
        const { fileCount, conflicts } = await undoer.undo(selection, { onConflict: "skip", dryRun: true });
        // An undo that would skip every file is refused.
        const dryRun = fileCount === 0 && conflicts.length > 0;
        const result = await undoer.undo(selection, { onConflict: "skip", dryRun });
        expect(result).toMatchObject({ failures: [], leftOut: [] });
        for (const name of NAMES) {
          const changes = history.filter((each) => each.name === name);
          const since = changes.slice(
            Math.max(
              changes.findIndex(({ author }) => author === thread),
              0,
            ),
          );
          const isOnlyOwn = since.length > 0 && since.every(({ author }) => author === thread);
          const isClear = isOnlyOwn && changes.every(({ author, isClear: each }) => each && author !== 1 - thread);
          const isUndone = isClear || (isOnlyOwn && !result.conflicts.includes(at(name)));
          expect([name, read(name)]).toEqual([name, isUndone ? since[0]!.before : last[name]]);
        }
        if (result.turns.length === 0) continue;
        if (result.applied) await undoer.redo({});
        // Even a forced undo loses nothing: it brings back a version that was there, and redo what it overwrote.
        expect(await undoer.undo(selection, { onConflict: "overwrite" })).toMatchObject({ failures: [] });
        for (const name of NAMES)
          expect([last[name], ...history.filter((each) => each.name === name).map(({ before }) => before)]).toContain(
            read(name),
          );
        expect(await undoer.redo({})).toMatchObject({ applied: true, failures: [] });
        expect(tree(root)).toEqual(final);
      }
    },
  );
  await fc.assert(property, { seed: 7, numRuns: 40 });
});

test("a name matches a pattern as it does the pattern's regular expression", () => {
  const text = (...units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 7 });
  const property = fc.property(text("a", "b", "*", "?"), text("a", "b"), (pattern, name) => {
    expect(matchesName(pattern, name)).toBe(
      new RegExp(`^${pattern.replaceAll("?", ".").replaceAll("*", ".*")}$`).test(name),
    );
  });
  fc.assert(property, { seed: 7, numRuns: 1000 });
});
