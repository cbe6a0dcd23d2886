import { readFileSync, symlinkSync, truncateSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { needsSandbox, tempFolder } from "@codex/testkit";
import { describe, expect, test } from "vitest";
import { toolbox } from "./helpers.ts";

const lines = (count, make) => Array.from({ length: count }, (_, n) => `${make(n + 1)}\n`).join("");

describe("read_file", () => {
  test.each([
    ["no final newline", "é\n\nb"],
    ["a BOM and CRLF", "\uFEFFé\r\n\r\nb\r\n"],
    ["UTF-16", Buffer.from("\uFEFFé\r\n\r\nb\r\n", "utf16le")],
  ])("numbers the lines of a file with %s", async (_, content) => {
    expect(await toolbox({ a: content }).text("read_file", { path: "a" })).toBe("1\té\n2\t\n3\tb");
  });

  test("gives a window, and says where to go on", async () => {
    const { text } = toolbox({ a: lines(100_000, (n) => `row ${n}`) });
    expect(await text("read_file", { path: "a", offset: 90_000, limit: 1 })).toMatch(
      /^90000\trow 90000\n.*offset 90001/,
    );
    expect(await text("read_file", { path: "a" })).toMatch(/\n2000\trow 2000\n.*offset 2001/);
    expect(await text("read_file", { path: "a", limit: 99_999 })).toMatch(/^[^…]{39000,40000}offset \d+\.\]$/);
  });

  test("cuts a long line, and says so of empty and binary files", async () => {
    const { text } = toolbox({ long: `${"x".repeat(5_000_000)}\nnext`, empty: "", binary: "a\0b" });
    expect(await text("read_file", { path: "long" })).toBe(`1\t${"x".repeat(2000)}[… line cut]\n2\tnext`);
    expect(await text("read_file", { path: "empty" })).toMatch(/is empty/);
    expect(await text("read_file", { path: "binary" })).toMatch(/binary file of 3 bytes/);
  });

  test("reads any line of a huge file, and says how long it is", async () => {
    const { text } = toolbox({ a: `${"x".repeat(1023)}\n`.repeat(33 * 1024) });
    expect(await text("read_file", { path: "a", limit: 1 })).toMatch(/^1\tx{1023}\n.*offset 2/);
    expect(await text("read_file", { path: "a", offset: 33_000 })).toMatch(/^33000\tx[^]*has 33792 lines/);
  });
});

const PROJECT = {
  ".git/HEAD": "hit",
  ".gitignore": "build/\n*.log\n",
  "build/out.ts": "hit",
  "run.log": "hit",
  "src/a b.ts": "before\r\nhit 1\r\nafter\r\n",
  "src/deep/c.md": "hit 2",
  "src/trace.log": "hit",
};

describe("list_dir", () => {
  test("honours ignore files and the depth, and follows no link", async () => {
    const { text, cwd } = toolbox(PROJECT);
    symlinkSync("src", join(cwd, "link"));
    expect(await text("list_dir", { path: "." })).toBe(".gitignore\nlink@\nsrc/\nsrc/a b.ts\nsrc/deep/");
    expect(await text("list_dir", { path: "src", depth: 1 })).toBe("a b.ts\ndeep/");
    expect(await text("list_dir", { path: "build" })).toBe("out.ts");
  });

  test("honours ignore files outside a repository, but none from above one", async () => {
    const { text } = toolbox({ ".gitignore": "*.c\n", "a.c": "", "project/.git/HEAD": "", "project/b.c": "" });
    expect(await text("list_dir", { path: ".", depth: 1 })).toBe(".gitignore\nproject/");
    expect(await text("list_dir", { path: "project" })).toBe("b.c");
  });

  test("stops at 500 entries", async () => {
    const { text } = toolbox(Object.fromEntries(Array.from({ length: 501 }, (_, n) => [n, ""])));
    expect(await text("list_dir", { path: "." })).toMatch(/^(\d+\n){500}\[There are more/);
  });

  test("leaves out the placeholders of a running sandbox", async (context) => {
    needsSandbox(context);
    const { text, confine } = toolbox({ a: "" });
    confine();
    await text("exec_command", { cmd: "sleep 600", yield_time_ms: 0 });
    await text("exec_command", { cmd: "for n in $(seq 60); do [ -d .agents ] || sleep 0.05; done" });
    expect(await text("list_dir", { path: "." })).toBe("a");
  });
});

describe("grep_files", () => {
  const [first, second] = ["src/a b.ts:2:hit 1", "src/deep/c.md:1:hit 2"];

  test.each([
    [{}, `${first}\n${second}`],
    [{ pattern: "(?i)HIT 1$" }, first],
    [{ pattern: "--files" }, "No matches."],
    [{ glob: "*.{md,txt}" }, second],
    [{ glob: "!*.md" }, first],
    [{ glob: "src/*/*.md" }, second],
    [{ glob: "*" }, `${first}\n${second}`],
    [{ glob: "**/*" }, `${first}\n${second}`],
    [{ path: "src/deep" }, second],
    [{ path: "run.log" }, "run.log:1:hit"],
    [{ pattern: "1", context: 1 }, `src/a b.ts-1-before\n${first}\nsrc/a b.ts-3-after`],
    [{ limit: 2 }, `${first}\n${second}`],
    [{ limit: 1 }, `${first}\n[There are more matches. Narrow the search, or raise limit.]`],
  ])("with %j", async (input, expected) => {
    expect(await toolbox(PROJECT).text("grep_files", { pattern: "hit", ...input })).toBe(expected);
  });

  test("caps its output whatever the limit, and says so of a binary file", async () => {
    const { text } = toolbox({ big: lines(5000, () => "hit ".repeat(200)), binary: "hit\0" });
    const found = await text("grep_files", { pattern: "hit", limit: 1e6 });
    expect(found).toMatch(/^big:1:hit[^]{30000,40000}There are more matches/);
    expect(await text("grep_files", { pattern: "hit", path: "binary" })).toMatch(/binary, and matches/);
  });
});

describe("edits", () => {
  test("write_file and edit_file report what they changed", async () => {
    const { call, cwd } = toolbox();
    const path = join(cwd, "new/a");
    await call("write_file", { path: "new/a", content: "k k\n" });
    await expect(call("edit_file", { path, old_text: "k", new_text: "v" })).rejects.toThrow(/several matches/);
    expect(await call("edit_file", { path, old_text: "k", new_text: "v", replace_all: true })).toMatchObject({
      item: { status: "completed", changes: [{ path, diff: "@@ -1 +1 @@\n-k k\n+v v\n" }] },
      edits: [{ path, before: Buffer.from("k k\n"), after: Buffer.from("v v\n") }],
    });
    expect(readFileSync(path, "utf8")).toBe("v v\n");
  });

  test("the access holds the real path, behind `..`, a link or `~`", async () => {
    const { prepare, cwd } = toolbox();
    const outside = tempFolder();
    symlinkSync(outside, join(cwd, "link"));
    const real = { "../a": join(cwd, "../a"), "link/a": join(outside, "a"), "~/a": join(homedir(), "a") };
    for (const [path, target] of Object.entries(real)) {
      expect((await prepare("write_file", { path, content: "" })).access).toEqual({ kind: "write", paths: [target] });
      expect((await prepare("read_file", { path })).access).toEqual({ kind: "read", paths: [target] });
    }
  });
});

test("view_image knows an image by its content, and refuses a huge one", async () => {
  const gif = Buffer.from("GIF89a\x01\0\x01\0");
  const { call, cwd } = toolbox({ "a.png": gif, "huge.gif": gif });
  truncateSync(join(cwd, "huge.gif"), 21 * 1024 * 1024);
  expect((await call("view_image", { path: "a.png" })).images).toEqual([
    `data:image/gif;base64,${gif.toString("base64")}`,
  ]);
  await expect(call("view_image", { path: "huge.gif" })).rejects.toThrow(/larger than 20 MiB/);
});

describe("a hidden file", () => {
  function withSecret() {
    const box = toolbox({ ".env": "key=secret\n", sample: "key=example\n" });
    symlinkSync(".env", join(box.cwd, "link"));
    box.confine(".env");
    return box;
  }

  test.each([
    ["read_file", { path: "link" }],
    ["view_image", { path: "link" }],
    ["grep_files", { pattern: "key", path: "link" }],
    ["edit_file", { path: "link", old_text: "key=s", new_text: "" }],
    ["edit_file", { path: "link", old_text: "key=guess", new_text: "" }],
    ["apply_patch", { input: "*** Begin Patch\n*** Update File: .env\n*** Move to: shown\n*** End Patch" }],
    ["read_file", { path: "/proc/self/status" }],
  ])("is refused to %s with %j", async (name, input) => {
    await expect(withSecret().call(name, input)).rejects.toThrow(/^\S+ is hidden from file tools/);
  });

  test("is left out of searches and listings", async () => {
    const { text } = withSecret();
    expect(await text("grep_files", { pattern: "key" })).toBe("sample:1:key=example");
    expect(await text("list_dir", { path: "." })).toBe("link@\nsample");
  });
});
