import {
  chmodSync,
  linkSync,
  mkdirSync,
  renameSync,
  statSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { tempFolder } from "@codex/testkit";
import { describe, expect, test } from "vitest";
import { EditPlan } from "../src/index.ts";
import { apply, contents, planned, WRITING } from "./helpers.ts";

describe("a plan", () => {
  test("shows its changes, and writes only on commit", () => {
    const folder = tempFolder({ a: "1\n", b: "2\n" });
    const plan = planned(folder, "*** Update File: a", "-1", "+3", "*** Delete File: b", "*** Add File: c/d", "+4");
    expect(plan.changes).toEqual([
      { path: join(folder, "a"), kind: { type: "update", move_path: null }, diff: "@@ -1 +1 @@\n-1\n+3\n" },
      { path: join(folder, "b"), kind: { type: "delete" }, diff: "2\n" },
      { path: join(folder, "c/d"), kind: { type: "add" }, diff: "4\n" },
    ]);
    expect(contents(folder)).toEqual({ a: "1\n", b: "2\n" });
    expect(plan.commit(WRITING).summary).toContain("A c/d\nM a\nD b\n");
    expect(contents(folder)).toEqual({ a: "3\n", c: "folder", "c/d": "4\n" });
  });

  test("lets each section see the ones before", () => {
    const folder = tempFolder({ a: "1\n" });
    apply(folder, "*** Update File: a", "*** Move to: a/b", "*** Update File: ./a/b", "-1", "+2");
    expect(contents(folder)).toEqual({ a: "folder", "a/b": "2\n" });
  });

  test.each([
    ["Add", ["*** Add File: there", "+new"]],
    ["Move", ["*** Update File: here", "*** Move to: there"]],
  ])("reports %s onto an existing file, and keeps the old bytes for an undo", (_, lines) => {
    const folder = tempFolder({ here: "new\n", there: "precious\n" });
    const { summary, edits } = apply(folder, ...lines);
    expect(summary).toContain("there already existed and was overwritten");
    const [before, after] = [Buffer.from("precious\n"), Buffer.from("new\n")];
    expect(edits).toContainEqual(expect.objectContaining({ path: join(folder, "there"), before, after }));
  });

  test.each([
    ["updated", "tool", ["*** Update File: tool", "+more"]],
    ["moved", "bin/tool", ["*** Update File: tool", "*** Move to: bin/tool"]],
  ])("keeps the mode of a script that is %s", (_, name, lines) => {
    const folder = tempFolder({ tool: "#!/bin/sh\n" });
    chmodSync(join(folder, "tool"), 0o755);
    apply(folder, ...lines);
    expect(statSync(join(folder, name)).mode & 0o777).toBe(0o755);
  });
});

describe("all or nothing", () => {
  test("a file whose attributes cannot be copied is written in place", () => {
    const folder = tempFolder({ a: "a long line\n" });
    const [{ ino }, journal] = [statSync(join(folder, "a")), tempFolder()];
    planned(folder, "*** Update File: a", "-a long line", "+short").commit({ journal, copyAttributes: () => false });
    expect([contents(folder), statSync(join(folder, "a")).ino, contents(journal)]).toEqual([{ a: "short\n" }, ino, {}]);
  });

  test("a write that fails takes back the files and folders before it", () => {
    const folder = tempFolder({ a: "1\n", b: "2\n", plain: "" });
    const before = contents(folder);
    const lines = ["*** Update File: a", "+x", "*** Delete File: b", "*** Add File: c/d/e", "*** Add File: plain/f"];
    expect(() => apply(folder, ...lines)).toThrow(/^plain\/f: .*not a folder.*No file was changed/);
    expect(contents(folder)).toEqual(before);
  });

  test("a write that fails takes back a write in place, and a move", () => {
    const folder = tempFolder({ a: "1\n", plain: "" });
    linkSync(join(folder, "a"), join(folder, "twin"));
    const before = contents(folder);
    const lines = ["*** Update File: a", "*** Move to: b", "+x", "*** Add File: plain/f"];
    expect(() => apply(folder, ...lines)).toThrow(/No file was changed/);
    expect([contents(folder), statSync(join(folder, "a")).nlink]).toEqual([before, 2]);
  });

  test("two different edits of one file, under two of its names, are refused", () => {
    const folder = tempFolder({ a: "1\n" });
    linkSync(join(folder, "a"), join(folder, "b"));
    expect(() => apply(folder, "*** Update File: a", "+2", "*** Update File: b", "+3")).toThrow(/hard links to one/);
    expect(contents(folder)).toEqual({ a: "1\n", b: "1\n" });
  });

  test("a hard link that was made while the plan waited gets the edit too", () => {
    const folder = tempFolder({ a: "1\n" });
    const plan = planned(folder, "*** Update File: a", "+2");
    linkSync(join(folder, "a"), join(folder, "b"));
    plan.commit(WRITING);
    expect(contents(folder)).toEqual({ a: "1\n2\n", b: "1\n2\n" });
  });

  test("files can trade places", () => {
    const folder = tempFolder({ a: "1\n", b: "2\n" });
    const move = (from, to) => [`*** Update File: ${from}`, `*** Move to: ${to}`];
    apply(folder, ...move("a", "t"), ...move("b", "a"), ...move("t", "b"));
    expect(contents(folder)).toEqual({ a: "2\n", b: "1\n" });
  });

  test("a file that changed while the plan waited is not overwritten", () => {
    const folder = tempFolder({ a: "1\n" });
    const plan = planned(folder, "*** Add File: b", "*** Update File: a", "+2");
    writeFileSync(join(folder, "a"), "the user's\n");
    expect(() => plan.commit(WRITING)).toThrow(/a changed after/);
    expect(contents(folder)).toEqual({ a: "the user's\n" });
  });
});

describe("symbolic links", () => {
  test("an edit goes to the target, and a deletion takes only the link", () => {
    const folder = tempFolder({ real: "1\n" });
    symlinkSync("real", join(folder, "link"));
    apply(folder, "*** Update File: link", "+2");
    expect(contents(folder)).toEqual({ real: "1\n2\n", link: "link to real" });
    apply(folder, "*** Delete File: link");
    expect(contents(folder)).toEqual({ real: "1\n2\n" });
  });

  test("the plan's paths are the real ones, also behind a link that dangles", () => {
    const [folder, outside] = [tempFolder(), tempFolder()];
    symlinkSync(outside, join(folder, "out"));
    symlinkSync(join(outside, "b"), join(folder, "dangling"));
    const plan = planned(folder, "*** Add File: out/new/a", "*** Add File: dangling");
    expect(plan.paths).toEqual([join(outside, "new/a"), join(outside, "b")]);
  });

  test("a folder that became a link while the plan waited is not written through", () => {
    const [folder, outside] = [tempFolder(), tempFolder()];
    mkdirSync(join(folder, "sub"));
    const plan = planned(folder, "*** Add File: sub/a");
    renameSync(join(folder, "sub"), join(folder, "old"));
    symlinkSync(outside, join(folder, "sub"));
    expect(() => plan.commit(WRITING)).toThrow(/leads to another place/);
    expect(contents(outside)).toEqual({});
  });
});

describe("what cannot be patched", () => {
  test.each([
    ["*** Update File: absent\n+x", /absent: no such file/],
    ["*** Delete File: absent", /absent: no such file/],
    ["*** Delete File: folder", /folder: it is a folder/],
    ["*** Update File: fifo\n+x", /not a regular file/],
    ["*** Update File: loop\n+x", /form a loop/],
    ["*** Update File: huge\n+x", /larger than 32 MiB/],
    [`*** Add File: ${"n".repeat(300)}`, /name is too long/],
  ])("case %#", (section, message) => {
    const folder = tempFolder({ "folder/a": "", huge: "" });
    truncateSync(join(folder, "huge"), 2 ** 25 + 1);
    symlinkSync("loop", join(folder, "loop"));
    spawnSync("mkfifo", [join(folder, "fifo")]);
    expect(() => apply(folder, section)).toThrow(message);
  });

  test.each(["", "new/", "a\0b"])("%j is not taken for a file's path", (name) => {
    expect(() => new EditPlan(tempFolder()).addWrite(name, "x")).toThrow(/is not the path of a file/);
  });
});
