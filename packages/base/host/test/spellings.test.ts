import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { needs, tempFolder, writeFiles } from "@codex/testkit";
import { expect, test } from "vitest";
import { coveredLength, foldSpelling } from "../src/index.ts";
import { withoutWindowsAliases } from "../src/windows/paths.ts";

test.each([
  [".Codex", ".codex"],
  ["cafe\u0301", "CAF\u00c9"],
  [".g\u200cit", ".git"],
  [".\u017fsh", ".ssh"],
  [".\u00dfh", ".ssh"],
  [".\u212aube", ".kube"],
])("%s folds like %s", (one, other) => {
  expect(foldSpelling(one)).toBe(foldSpelling(other));
});

test.each([
  ["C:/repo/.git./config", "C:\\repo\\.git\\config"],
  ["C:\\repo\\.codex . \\a", "C:\\repo\\.codex\\a"],
  ["C:\\repo\\.env::$DATA", "C:\\repo\\.env"],
  ["C:\\repo\\.git::$INDEX_ALLOCATION\\hooks", "C:\\repo\\.git\\hooks"],
  ["\\\\?\\C:\\repo\\a", "C:\\repo\\a"],
  ["\\\\.\\C:\\repo\\a", "C:\\repo\\a"],
  ["\\\\?\\UNC\\host\\share\\a.", "\\\\host\\share\\a"],
  ["C:\\", "C:\\"],
])("on Windows, %s is %s", (path, plain) => {
  expect(withoutWindowsAliases(path)).toBe(plain);
});

test("where case counts, another spelling is another path, whether or not either exists", (context) => {
  needs(context, process.platform === "linux", "Linux");
  const root = tempFolder();
  writeFiles(root, { "a.txt": "", "one/x": "", "both/x": "", "Both/x": "" });
  const rules = ["one", "both", "none", "caf\u00e9"].map((name) => join(root, name));
  for (const name of ["One", "Both", "None", "cafe\u0301"]) expect(coveredLength(rules, join(root, name, "x"))).toBe(0);
  expect(coveredLength(rules, join(root, "none/x"))).toBe(join(root, "none").length);
});

test("in a folder that may ignore case, a missing path is covered in each spelling", () => {
  const root = tempFolder();
  // It has no name with which to find out.
  mkdirSync(join(root, "empty"));
  const rules = [".codex", "caf\u00e9"].map((name) => join(root, "empty", name));
  for (const name of [".Codex", "CAFE\u0301"]) {
    const start = join(root, "empty", name);
    expect(coveredLength(rules, join(start, "config.toml"))).toBe(start.length);
  }
  expect(coveredLength(rules, join(root, "empty/.Codex2"))).toBe(0);
});
