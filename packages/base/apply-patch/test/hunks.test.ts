import { describe, expect, test } from "vitest";
import { edited, patched } from "./helpers.ts";

describe("bytes outside the edit", () => {
  test.each([
    ["CRLF", "a\r\nb\r\n", "-b\n+c", "a\r\nc\r\n"],
    ["mixed endings", "a\nb\r\nc\n", "-b\n+x\n+y", "a\nx\r\ny\r\nc\n"],
    ["no final newline", "a\nb", "-a\n+x", "x\nb"],
    ["no final newline, last line changed", "a\r\nb", "-b\n+x\n+y", "a\r\nx\r\ny"],
    ["no final newline, line appended", "a", "+b", "a\nb"],
    ["a BOM", "\uFEFFa\nb\n", "-a\n+x", "\uFEFFx\nb\n"],
    ["context that matched loosely", "\t“q” \nold\n", ' "q"\n-old\n+new', "\t“q” \nnew\n"],
    ["an empty file", "", "+first", "first\n"],
  ])("%s", (_, before, hunks, after) => {
    expect(patched(before, hunks)).toBe(after);
  });

  test("Latin-1 bytes stay, also where the model quotes them as it saw them", () => {
    expect(patched("d\xe9j\xe0\nv1\n", " d\uFFFDj\uFFFD\n-v1\n+v2", "latin1")).toBe("d\xe9j\xe0\nv2\n");
  });

  test("a BOM stays first in a file that is not valid UTF-8", () => {
    expect(patched("\xef\xbb\xbfa\n\xe9\n", "-a\n+b", "latin1")).toBe("\xef\xbb\xbfb\n\xe9\n");
  });

  test.each([
    ["\xe9\na\n", /not UTF-8, so only ASCII/],
    ["a\n\0", /binary file/],
    ["\xff\xfea\0\n\0", /UTF-16/],
  ])("an edit that would damage %j is refused", (before, message) => {
    expect(() => patched(before, "-a\n+ü", "latin1")).toThrow(message);
  });
});

describe("where a hunk goes", () => {
  const classes = "class A:\n  def f():\n    one\nclass B(A):\n  def f():\n    one\n";

  test.each([
    ["the first exact match", "k\nk\n", "-k\n+1", "1\nk\n"],
    ["an exact match before a loose one", " k\nk\n", "-k\n+1", " k\n1\n"],
    ["after the previous hunk", "k\nk\nk\n", "-k\n+1\n@@\n-k\n+2", "1\n2\nk\n"],
    ["context shared by two hunks", "a\nm\nb\n", "-a\n+1\n m\n@@\n m\n-b\n+2", "1\nm\n2\n"],
    ["the end of the file", "k\nk\n", "-k\n+1\n*** End of File", "k\n1\n"],
    ["nested @@ lines", classes, "@@ class B\n@@ def f():\n-    one\n+    two", classes.replace(/one\n$/, "two\n")],
    ["an @@ line quoted again", "f\nk\n", "@@ f\n f\n-k\n+1", "f\n1\n"],
    ["one @@ line for two hunks", "f\na\nb\n", "@@ f\n-a\n+1\n@@ f\n-b\n+2", "f\n1\n2\n"],
    ["added lines under an @@ line", "f\nk\n", "@@ f\n+1", "f\n1\nk\n"],
    ["added lines inside a later removal", "f\nk\nz\n", "@@ f\n+1\n@@\n-f\n-k", "1\nz\n"],
    ["empty context without its space", "a\n\nb\n", " a\n\n-b\n+1", "a\n\n1\n"],
    ["blank lines between hunks", "a\nb\n", "-a\n+1\n\n@@\n-b\n+2\n", "1\n2\n"],
  ])("%s", (_, before, hunks, after) => {
    expect(patched(before, hunks)).toBe(after);
  });

  test.each([
    [" k\n  k\n", "-k\n+1", /loose ones at lines 1, 2/],
    [classes, "@@ def f():\n-    one\n+    two", /could mean lines 2, 5/],
    ["a\nb\n", "-b\n+2\n@@\n-a\n+1", /hunk 2: .*line 1.*file's order/],
    ["a\nb\n", "-a\n*** End of File", /not at the end/],
    ["a\n", "@@ elsewhere\n-a", /@@ line is not in the file/],
  ])("case %# is refused with the way out", (before, hunks, message) => {
    expect(() => patched(before, hunks)).toThrow(message);
  });

  test("lines that are not found name the file and hunk, and the nearest real lines", () => {
    const before = `top\n${"filler\n".repeat(50)}const total = sum(prices);\n`;
    expect(() => patched(before, "-top\n@@\n-let total = sum(price);")).toThrow(
      /^file, hunk 2: [^]*\n52\tconst total = sum\(prices\);/,
    );
  });

  test("a long hunk is found in a long, repetitive file", () => {
    const run = "same\n".repeat(100_000);
    expect(patched(`${run}end\n`, `${" same\n".repeat(20_000)}-end`)).toBe(run);
  });
});

describe("replacing text", () => {
  const replaced = (before, oldText, newText, all = false) =>
    edited(before, (plan) => plan.addReplacement("file", { oldText, newText, all }));

  test.each([
    ["within a line", "a = f(1)\n", "f(1)", "$& $1", "a = $& $1\n"],
    ["across CRLF", "a\r\nb\r\nc\r\n", "a\nb", "a\nx\ny", "a\r\nx\r\ny\r\nc\r\n"],
    ["with other indentation", "\tif a:\n\t\tb\n", "if a:\n  b", "if a:\n\t\tc", "\tif a:\n\t\tc\n"],
    ["with spaces for tabs", "\tif a:\n\t\tb\n", "  if a:\n    b", "  if a:\n    c\n  d", "\tif a:\n\t\tc\n\td\n"],
    ["with no indentation", "    a\n    b\n", "a\nb", "a\n\nc", "    a\n\n    c\n"],
    ["with a final newline that the file lacks", "a\nb", "b\n", "c\n", "a\nc"],
    ["between emoji", "😀\n", "😀", "😁", "😁\n"],
  ])("%s", (_, before, oldText, newText, after) => {
    expect(replaced(before, oldText, newText)).toBe(after);
  });

  test("several matches are replaced only on request", () => {
    expect(() => replaced("k\nz\nk\n", "k", "1")).toThrow(/lines 1, 3.*replace_all/);
    expect(replaced("k\r\nz\nk\n", "k", "1", true)).toBe("1\r\nz\n1\n");
  });

  test.each([
    ["", "x", /is empty/],
    ["a", "a", /are the same/],
    ["absent", "x", /not in the file/],
  ])("%j to %j is refused", (oldText, newText, message) => {
    expect(() => replaced("a\n", oldText, newText)).toThrow(message);
  });

  test.each([
    ["a level that was not quoted", "\ta\n\tb\n", "a\nif x:\n  b"],
    ["one level quoted for two", "\ta\n\t\tb\n", "a\nc"],
  ])("indentation is never guessed: %s", (_, before, newText) => {
    expect(() => replaced(before, "a\nb", newText)).toThrow(/indented differently[^]*1\t\ta/);
  });

  test("a whole new text never puts replacement characters in place of Latin-1 bytes", () => {
    const write = (plan) => plan.addWrite("file", "caf\uFFFD\nv2\n");
    expect(() => edited("caf\xe9\nv1\n", write, "latin1")).toThrow(/not UTF-8.*edit_file/);
  });

  test.each([
    ["\xff\xfea\0\r\0\n\0", "\xff\xfex\0\r\0\n\0"],
    ["\xfe\xff\0a\0\n", "\xfe\xff\0x\0\n"],
  ])("a whole new text stays UTF-16: %#", (before, after) => {
    expect(edited(before, (plan) => plan.addWrite("file", "x\n"), "latin1")).toBe(after);
  });

  test("a whole new text takes the file's BOM and line endings", () => {
    expect(edited("\uFEFFa\r\n", (plan) => plan.addWrite("file", "x\ny\n"))).toBe("\uFEFFx\r\ny\r\n");
  });
});

describe("an empty line after the final newline", () => {
  test.each([
    ["removed", "a\nb\n", " a\n-b\n-", "a\n"],
    ["replaced", "a\n", " a\n-\n+b", "a\nb\n"],
    ["quoted above new lines", "a\n", " a\n \n+b", "a\n\nb\n"],
    ["as all of an empty file", "", "-\n+a", "a\n"],
  ])("%s", (_, before, hunks, after) => expect(patched(before, hunks)).toBe(after));

  test("is not imagined in the middle of a file", () => {
    expect(() => patched("a\nb\n", "-a\n-\n+x")).toThrow(/not in the file/);
    expect(() => patched("a\n", "-\n+x")).toThrow(/not in the file/);
  });
});
