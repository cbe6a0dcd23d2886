import { expect, test } from "vitest";
import { digestOutput, testSummary } from "../src/output-digest.ts";

test.for([
  [
    " Test Files  2 passed (2)\n      Tests  9 passed (9)\n   Duration  1s",
    "Test Files 2 passed (2) · Tests 9 passed (9)",
  ],
  ["Tests:       1 failed, 8 passed, 9 total\nTime: 1 s", "Tests: 1 failed, 8 passed, 9 total"],
  ["# tests 9\n# suites 0\n# pass 8\n# fail 1", "tests 9 · pass 8 · fail 1"],
  ["  8 passing (9ms)\n  1 failing", "8 passing (9ms) · 1 failing"],
  ["===== 1 failed, 8 passed in 0.12s =====", "1 failed, 8 passed in 0.12s"],
  ["Ran 9 tests in 0.001s\n\nOK", "Ran 9 tests in 0.001s · OK"],
  ["test result: ok. 9 passed; 0 failed", "test result: ok. 9 passed; 0 failed"],
  ["ok  \texample.com/cart\t0.002s", "ok example.com/cart 0.002s"],
  ["9 examples, 0 failures", "9 examples, 0 failures"],
  ["added 9 packages in 2s\nOK", null],
])("the totals of %j", ([output, expected]) => {
  expect(testSummary(output.split("\n"))).toBe(expected);
});

test("a failure keeps an early error and its end, and a success its last line", () => {
  const lines = ["a.c:1: error: no such type", ...Array.from({ length: 20 }, (_, index) => `note ${index}`)];
  expect(digestOutput(lines, true).lines).toEqual([lines[0], "…", ...lines.slice(-7)]);
  expect(digestOutput(lines, false)).toEqual({ lines: ["note 19"], testSummary: null, isPartial: true });
});
