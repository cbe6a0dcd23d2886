import { randomBytes } from "node:crypto";
import { readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { tempFolder, writeFiles } from "@codex/testkit";
import { expect, test, vi } from "vitest";
import { commandIn, fill, FILLER, LAST, large, MB, openStore, project } from "./helpers.ts";

vi.mock("../src/scan/measure.ts", async (original) => ({ ...(await original()), MAX_UNCOPIED_FILES: 550 }));

const hours = (count) => Date.now() + count * 3_600_000;
const storeBytes = (home) => statSync(join(home, "agent_checkpoints.sqlite")).size;

test("a folder that is too large is found once and not copied, and what a command names in it still comes back", async () => {
  const { root, at, home, begin, shell, commitAll, undoer } = project({
    ".gitignore": "data/\n.env\n",
    ".env": "old",
    "data/notes.txt": "only",
    Makefile: "OUT := data\nall:\n\tls data\nclean:\n\t-$(RM) -r $(OUT)\n",
    "wipe.py": "shutil.rmtree('data')",
    "train.py": "load('data'); shutil.rmtree(scratch)",
  });
  commitAll();
  fill(at("data"), 600);
  const found: string[] = [];
  const wouldLose = async (script) => {
    const recording = begin({ onTooLarge: (folders) => found.push(...folders) }, openStore(home));
    return recording.wouldLose(commandIn(root, script), () => true, {}).finally(() => recording.end());
  };
  const destroying = [
    "rm -rf data",
    "make clean",
    "python3 wipe.py",
    "cd data && rm -f *.jpg; rm -r ../d*",
    "git clean -xfd",
    "python3 -c \"d = 'data'; shutil.rmtree(d)\"",
    "rm -rf {data,other}",
    "python3 -c \"shutil.rmtree('data')\"",
  ];
  for (const script of destroying)
    expect([script, await wouldLose(script)]).toEqual([script, expect.arrayContaining([at("data")])]);
  for (const script of [
    "git clean -fd",
    "make",
    "python3 train.py data",
    "rm data/1.jpg .env",
    "find . -name '*.txt' -delete",
    'rm -r "$tmp"',
    "mv data old",
    "grep -r remove data",
    "python3 -c \"os.remove('data/1.jpg')\"",
    't=$(mktemp -d); ls data > "$t/list"; rm -rf "$t"',
    "find . -name '*.pyc' -delete -o -name '*.o' -delete; find . -type d -empty -delete",
  ])
    expect([script, await wouldLose(script)]).toEqual([script, []]);
  expect([found, storeBytes(home) < MB]).toEqual([[at("data")], true]);
  expect(await shell("find . -name '*.txt' -delete; echo new > .env")).toEqual([]);
  await undoer.undo(LAST, {});
  expect([readFileSync(at("data/notes.txt"), "utf8"), readFileSync(at(".env"), "utf8")]).toEqual(["only", "old"]);
});

test("in a folder that is too large, files that a command moves, makes or mentions go back", async () => {
  const { at, sh, shell, commitAll, undoer } = project({ ".gitignore": "data/\n", "data/a": "a", "data/b": "b" });
  commitAll();
  fill(at("data"), 600);
  const outside = tempFolder({ mine: "only" });
  sh("sleep 0.05");
  await shell("mv data/a data/moved; echo new > data/made; perl -pi -e s/b/x/ data/b");
  expect(await undoer.undo(LAST, {})).toMatchObject({ applied: true, failures: [] });
  expect(sh("cd data; ls | grep -v jpg; cat a b")).toBe("a\nb\nab");
  await shell(`mv ${outside}/mine data/`);
  expect(await undoer.undo(LAST, {})).toMatchObject({ applied: false, movedIn: [at("data/mine")] });
});

test("undo asks before it removes the archive of a folder that cannot come back", async () => {
  const { at, shell, commitAll, undoer } = project({ ".gitignore": "data/\n" });
  commitAll();
  fill(at("data"), 600);
  await shell("tar cf some.tar data/1.jpg data/2.jpg; echo rm -r data | sh");
  expect(await undoer.undo(LAST, {})).toMatchObject({ applied: false, conflicts: [at("some.tar")] });
});

test("a file that is too large to copy can be removed or added to, but not overwritten", async () => {
  const { root, at, begin } = project(
    { huge: large("") },
    { checkpoints: { max_file_mb: 0.001, max_store_mb: 0.001 } },
  );
  const recording = begin();
  const wouldLose = (script) => recording.wouldLose(commandIn(root, script), () => true, {});
  expect([await wouldLose("rm huge"), await wouldLose("echo > huge")]).toEqual([[], [at("huge")]]);
  expect(await wouldLose("echo >> huge")).toEqual([]);
  await recording.end();
});

test("a first scan can be interrupted, and the next one is whole", async () => {
  const { root, at, begin, command, undoer } = project({ ...FILLER, a: "old" });
  const recording = begin();
  await recording.before(commandIn(root), { signal: AbortSignal.abort() });
  expect([await recording.end(), await undoer.list(null)]).toEqual([[], []]);
  await command(() => rmSync(at("a")));
  expect((await undoer.undo(LAST, {})).changes).toMatchObject([{ path: at("a"), diff: "old" }]);
});

test("old checkpoints give their room back, and a rewind past them says so", async () => {
  const { root, home, command, undoer, store } = project({ a: randomBytes(MB) });
  await command(() => writeFiles(root, { a: "second" }));
  store.prune({});
  store.prune({}, hours(2));
  expect([(await undoer.list(null)).length, storeBytes(home) > MB]).toEqual([1, true]);
  store.prune({}, hours(24 * 15));
  expect([await undoer.list(null), storeBytes(home) < MB / 4]).toEqual([[], true]);
  expect((await undoer.undo({ turnIds: ["turn 1"], all: true }, {})).warnings).toEqual([
    expect.stringContaining("1 of these turns have expired"),
  ]);
  await expect(undoer.undo({ turnIds: ["turn 1"], all: false }, {})).rejects.toThrow(/have expired/);
});

test("in a full store, the project that takes the most loses its oldest, and another's older turns stay", async () => {
  const home = tempFolder();
  const [modest, greedy] = [project({ a: "0" }, {}, home), project({ a: "0" }, {}, home)];
  for (const text of ["1", "2"]) await modest.command(() => writeFiles(modest.root, { a: text }));
  for (let turn = 0; turn < 5; turn++) await greedy.command(() => writeFiles(greedy.root, { a: randomBytes(900_000) }));
  greedy.store.prune({});
  greedy.store.prune({ checkpoints: { max_store_mb: 3 } }, hours(5));
  const turnsOf = async ({ undoer }) => (await undoer.list(null)).map(({ turnId }) => turnId);
  expect([await turnsOf(modest), await turnsOf(greedy)]).toEqual([
    ["turn 2", "turn 1"],
    ["turn 5", "turn 4"],
  ]);
  expect(storeBytes(home)).toBeLessThan(3 * MB);
});
