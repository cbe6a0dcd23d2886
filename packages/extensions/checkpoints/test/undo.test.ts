import {
  chownSync,
  copyFileSync,
  linkSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { appendFile, open } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { tempFolder, writeFiles } from "@codex/testkit";
import { expect, test } from "vitest";
import { ALL, FILLER, commandIn, LAST, large, openStore, project, SMALL_LIMIT, tree } from "./helpers.ts";

test("ignored and large files come back with their modes and owners, and only what can be rebuilt is left out", async () => {
  const files = {
    ".gitignore": "*.log\nout/\n",
    "a.log": "old",
    "out/x": "old",
    big: large("big"),
    grown: large("grown"),
  };
  const { root, at, sh, command, undoer } = project({ ...files, tracked: "t" }, SMALL_LIMIT);
  sh("chmod 640 tracked a.log; chmod 700 out");
  if (process.geteuid?.() === 0) for (const name of ["tracked", "out", "out/x", "big"]) chownSync(at(name), 1234, 1234);
  sh("git init -q; sleep 0.01; git add .gitignore tracked");
  const before = tree(root);
  writeFiles(root, { "node_modules/a/index.js": "", "env/pyvenv.cfg": "" });
  const lost = await command(async () => {
    await appendFile(at("grown"), "more");
    sh("echo new > a.log; rm -r big out tracked node_modules env");
  });
  const { leftOut } = await undoer.undo(LAST, {});
  expect([lost, tree(root)]).toEqual([[], before]);
  expect(leftOut).toEqual(["env/", "node_modules/"].map((name) => ({ path: at(name), reason: "rebuildable" })));
});

test("a large file is not copied to be removed, moved or put back, and has no second link while other commands run", async () => {
  const { at, home, sh, shell, undoer } = project(
    { removed: large("1"), moved: large("2"), other: large("3") },
    SMALL_LIMIT,
  );
  const inodes = () => ["removed", "moved"].map((name) => statSync(at(name)).ino);
  const before = inodes();
  await shell("rm removed; mv moved there; test $(stat -c %h other) = 1");
  expect(readdirSync(join(home, "checkpoints")).map((name) => statSync(join(home, "checkpoints", name)).ino)).toEqual([
    before[0],
  ]);
  await undoer.undo(LAST, {});
  expect([inodes(), readdirSync(join(home, "checkpoints")), sh("stat -c %h *")]).toEqual([before, [], "1\n1\n1\n"]);
});

test("a large file that is already open for writing comes back too", async () => {
  const { root, at, command, undoer } = project({ database: large("old") }, SMALL_LIMIT);
  const before = tree(root);
  const file = await open(at("database"), "r+");
  expect(await command(() => file.write("new").finally(() => file.close()))).toEqual([]);
  await undoer.undo(LAST, {});
  expect(tree(root)).toEqual(before);
});

test("what Git holds is not copied, but what it converts is, and line endings come back", async () => {
  const files = {
    ".gitattributes": "*.txt text eol=crlf\n*.nb filter=strip\n",
    "a.txt": "one\r\ntwo\r\n",
    "b.nb": "code\noutput\n",
    c: "UNTOUCHED",
  };
  const { root, home, sh, command, undoer, commitAll } = project(files);
  sh("git init -qb main; git config filter.strip.clean 'head -1'");
  commitAll();
  const before = tree(root);
  await command(() => sh("rm a.txt b.nb"));
  await undoer.undo(LAST, {});
  expect(tree(root)).toEqual(before);
  expect(readFileSync(join(home, "agent_checkpoints.sqlite"), "latin1")).not.toContain("UNTOUCHED");
});

test("what was only staged comes back after Git has dropped it", async () => {
  const { root, sh, command, undoer } = project({ a: "staged" });
  sh("git init -q; sleep 0.01; git add a");
  const before = tree(root);
  await command(() => sh("echo new > a"));
  sh("git add a; git prune");
  await undoer.undo(LAST, {});
  expect(tree(root)).toEqual(before);
});

test("a file that was moved in from elsewhere is a conflict, wherever later turns take it", async () => {
  const { at, command, undoer } = project({ over: "1", covered: "2" });
  const outside = tempFolder({ a: "3", b: "4", c: "5" });
  // The files must be older than the turn.
  await sleep(50);
  await command(() => {
    renameSync(join(outside, "a"), at("moved"));
    renameSync(join(outside, "b"), at("over"));
    linkSync(join(outside, "c"), at("linked"));
    copyFileSync(join(outside, "c"), at("copied"));
    renameSync(at("covered"), at("renamed"));
    writeFileSync(at("renamed"), "edited");
  });
  await command(() => renameSync(at("moved"), at("moved on")));
  const movedIn = ["moved on", "over"].map(at);
  expect(await undoer.undo(ALL, {})).toMatchObject({ applied: false, conflicts: movedIn, movedIn });
});

test("a file whose name is not UTF-8 comes back", async () => {
  const { sh, command, undoer } = project();
  sh("mkdir $'d\\xff'; echo text > $'d\\xff/caf\\xe9'; echo other > $'\\xef\\x9e\\x80'");
  await command(() => sh("rm -r ./*"));
  await undoer.undo(LAST, {});
  expect(sh("cat $'d\\xff/caf\\xe9' $'\\xef\\x9e\\x80'")).toBe("text\nother\n");
});

test("hard links stay one file, and a save through a name outside the project is not taken for the turn's", async () => {
  const { at, sh, command, undoer } = project({ ...FILLER, a: "old" });
  const other = join(tempFolder(), "other");
  linkSync(at("a"), other);
  await command(() => sh("touch b"));
  await command(() => sh("touch c"));
  writeFileSync(other, "mine");
  await command(() => sh("echo new > a"));
  await undoer.undo(LAST, {});
  expect([readFileSync(at("a"), "utf8"), readFileSync(other, "utf8")]).toEqual(["mine", "mine"]);
});

test("more changes at once than a watch can queue are all found", async () => {
  const { root, sh, command, undoer } = project({ ...FILLER, last: "old" });
  await command(() => sh("touch first"));
  const before = tree(root);
  await command(() => sh("for n in $(seq 9000); do : > filler/1; : > filler/2; done; echo new > last"));
  await undoer.undo(LAST, {});
  expect(tree(root)).toEqual(before);
});

test("what changes while only a background job runs is asked about, unless the job names it", async () => {
  const { root, at, begin, undoer } = project({ mine: "old" });
  const [recording, access] = [begin({ jobs: () => [{}] }), commandIn(root, "./server > log &")];
  await recording.before(access);
  await recording.after(access);
  writeFiles(root, { mine: "saved", log: "listening" });
  await recording.end();
  expect(await undoer.undo(LAST, { onConflict: "skip" })).toMatchObject({
    uncertain: [at("mine")],
    changes: [{ path: at("log") }],
  });
});

test("a preview knows renames, and a turn's diff comes in pages", async () => {
  const lines = "one\ntwo\nthree\n";
  const { at, shell, undoer } = project({ same: "same", edited: lines, gone: "other" });
  await shell("mv same moved; mv edited changed; echo four >> changed; rm gone");
  expect((await undoer.diff("turn 1")).changes).toMatchObject([
    { path: at("edited"), kind: { type: "update", move_path: at("changed") }, diff: expect.stringContaining("+four") },
    { path: at("gone"), kind: { type: "delete" }, diff: "other" },
    { path: at("same"), kind: { type: "update", move_path: at("moved") }, diff: "" },
  ]);
  await shell("for n in $(seq 501); do echo $n > $n; done");
  const first = await undoer.diff("turn 2");
  expect([first.changes.length, first.fileCount]).toEqual([500, 501]);
  expect(await undoer.diff("turn 2", first.nextCursor)).toMatchObject({
    changes: [{ path: at("99") }],
    nextCursor: null,
  });
});

test("an edit that a redo overwrites comes back with the next undo", async () => {
  const { root, command, undoer } = project({ a: "old", b: "old" });
  await command(() => writeFiles(root, { a: "first", b: "first", made: "first" }));
  await command(() => writeFiles(root, { a: "second" }));
  await undoer.undo(ALL, {});
  writeFiles(root, { a: "mine", made: "mine" });
  const edited = tree(root);
  expect(await undoer.redo({ onConflict: "overwrite" })).toMatchObject({ applied: true });
  expect(await undoer.undo(ALL, {})).toMatchObject({ applied: true });
  expect(tree(root)).toEqual(edited);
});

test("an undo that would skip every file can still be forced", async () => {
  const { root, at, command, undoer } = project({ a: "old" });
  await command(() => writeFiles(root, { a: "new" }));
  writeFiles(root, { a: "mine" });
  await expect(undoer.undo(LAST, { onConflict: "skip" })).rejects.toThrow("Nothing was changed");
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

test("undo asks about a file that changed while a command ran which cannot have changed it", async () => {
  const { at, sh, command, undoer } = project({ mine: "draft", target: "old" });
  sh("ln -s target link");
  await command(() => sh("echo saved > mine; echo new > link"), "sleep 5; echo new > link");
  expect(await undoer.undo(LAST, {})).toMatchObject({ applied: false, uncertain: [at("mine")] });
});

test("a file in a read-only folder goes back, and the folder stays read-only", async () => {
  const { sh, shell, undoer } = project({ "locked/a": "old" });
  sh("chmod 555 locked");
  await shell("echo new > locked/a");
  expect((await undoer.undo(LAST, {})).failures).toEqual([]);
  expect(sh("ls -ld locked | cut -c1-10; cat locked/a; chmod 755 locked")).toBe("dr-xr-xr-x\nold");
});

test("a moved file whose old path is skipped stays at its new one", async () => {
  const { sh, shell, undoer } = project({ a: "only" });
  await shell("mv a b; touch c");
  sh("echo mine > a");
  await undoer.undo(LAST, { onConflict: "skip" });
  expect(sh("ls; cat a b")).toBe("a\nb\nmine\nonly");
});

test.for([
  ["an attribute", "echo '* text=auto' > .gitattributes"],
  ["a setting", "git config core.autocrlf input"],
])("a tracked text with mixed line endings, which %s has Git convert, comes back as it was", async ([, setUp]) => {
  const { root, home, sh, begin, undoer, commitAll } = project({ "d/a": "one\r\ntwo\n", c: "UNTOUCHED\r\n" });
  sh(`git init -qb main; ${setUp}`);
  commitAll();
  // Each turn is that of a new process.
  const turn = async (script) => {
    const [recording, access] = [begin({}, openStore(home)), commandIn(root)];
    await recording.before(access);
    sh(script);
    await recording.after(access);
    await recording.end();
  };
  sh("sleep 0.05");
  await turn("true");
  sh("git mv d e; printf 'three\\nfour\\r\\n' > b; sleep 0.01; git add b");
  const before = tree(root);
  await turn("rm e/a b");
  await undoer.undo(LAST, {});
  expect(tree(root)).toEqual(before);
  expect(readFileSync(join(home, "agent_checkpoints.sqlite"), "latin1")).not.toContain("UNTOUCHED");
});

test("undo asks about a file that changed while a program ran and an editor had it open", async () => {
  const { at, program, undoer } = project({ mine: "old", ".mine.swp": "", other: "old" });
  await program("echo saved > mine; echo made > other");
  expect(await undoer.undo(LAST, {})).toMatchObject({ applied: false, uncertain: [at("mine")] });
});

test("a command whose text gives all that it changes costs no look at other files", async () => {
  const { root, home, shell, undoer } = project({ a: "old", b: "old", c: "UNTOUCHED" });
  const before = tree(root);
  await shell("echo more >> a 2>/dev/null; rm b; mkdir -p d/e && cat > d/e/f <<'END'\n$text\nEND");
  expect(await undoer.undo(LAST, {})).toMatchObject({ applied: true, fileCount: 3 });
  expect(tree(root)).toEqual(before);
  expect(readFileSync(join(home, "agent_checkpoints.sqlite"), "latin1")).not.toContain("UNTOUCHED");
});

test("such a command is still followed if it outlasts its call", async () => {
  const { root, at, sh, begin, undoer } = project({ a: "old" });
  const [recording, access] = [begin({ jobs: () => [{}] }), commandIn(root, "cat >> a")];
  await recording.before(access);
  sh("echo early >> a");
  await recording.after(access);
  sh("echo late >> a");
  await recording.end();
  expect(await undoer.undo(LAST, {})).toMatchObject({ applied: true });
  expect(readFileSync(at("a"), "utf8")).toBe("old");
});
