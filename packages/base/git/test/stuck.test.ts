import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { TestProject } from "@codex/testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { runGit } from "../src/index.ts";

test("a Git that is stuck is ended, with a reason", async () => {
  const project = await TestProject.create();
  rmSync(project.path(".git/config"));
  execFileSync("mkfifo", [project.path(".git/config")]);
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "hrtime"] });
  onTestFinished(() => void vi.useRealTimers());
  const outcome = runGit(["status"], { cwd: project.cwd }).catch((error) => error.message);
  while (vi.getTimerCount() === 0) await setImmediate();
  await vi.advanceTimersByTimeAsync(21_000);
  expect(await outcome).toContain("git config did not end within 20 s");
});
