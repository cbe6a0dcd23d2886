import { tempFolder } from "@codex/testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { runApplyPatchCommand } from "../src/index.ts";
import { contents, envelope, WRITING } from "./helpers.ts";

test.each([
  [[envelope("*** Add File: a", "+1")], 0, "stdout", /A a\n/, { a: "1\n" }],
  [[envelope("*** Delete File: a")], 1, "stderr", /a: no such file/, {}],
  [["one", "two"], 2, "stderr", /^Usage/, {}],
] as const)("the executable, given %j, exits with %i", async (args, exitCode, stream, message, files) => {
  const folder = tempFolder();
  vi.spyOn(process, "cwd").mockReturnValue(folder);
  const write = vi.spyOn(process[stream], "write").mockReturnValue(true);
  onTestFinished(() => void vi.restoreAllMocks());
  expect(await runApplyPatchCommand([...args], WRITING)).toBe(exitCode);
  expect(write).toHaveBeenCalledWith(expect.stringMatching(message));
  expect(contents(folder)).toEqual(files);
});
