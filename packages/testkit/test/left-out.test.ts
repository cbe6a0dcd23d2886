// Names each test file that vitest.workspace.ts leaves out on this system.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, inject, test } from "vitest";

for (const { path, needs } of inject("leftOut")) {
  // oxlint-disable-next-line vitest/expect-expect -- it stands for the file's tests, and is always skipped
  test(`the tests in ${path}`, ({ skip }) => skip(`needs ${needs}`));
}

test("each file that is listed for Windows exists", () => {
  const paths = readFileSync(join(import.meta.dirname, "windows-files.txt"), "utf8")
    .trim()
    .split("\n");
  expect(paths.filter((path) => !existsSync(join(import.meta.dirname, "../../..", path)))).toEqual([]);
});
