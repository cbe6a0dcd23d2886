import { spawnSync } from "node:child_process";
import type { TestContext } from "vitest";

/** Skips the test, with the reason, when something that it needs is missing. In CI that is a failure. */
export function needs(context: TestContext, present: boolean, what: string): void {
  if (present) return;
  if (process.env.CI) throw new Error(`This test needs ${what}, and CI allows no skip.`);
  const { skip } = context;
  skip(`needs ${what}`);
}

export function needsProgram(context: TestContext, program: string): void {
  const { status } =
    process.platform === "win32" ? spawnSync("where", [program]) : spawnSync("sh", ["-c", 'command -v "$0"', program]);
  needs(context, status === 0, `the program ${program}`);
}

export function needsSandbox(context: TestContext): void {
  if (process.platform === "darwin") {
    const starts = spawnSync("/usr/bin/sandbox-exec", ["-p", "(version 1)(allow default)", "true"]).status === 0;
    return needs(context, starts, "Seatbelt, which cannot start inside another sandbox");
  }
  const works = spawnSync("bwrap", ["--unshare-all", "--ro-bind", "/", "/", "true"]).status === 0;
  needs(context, works, "bubblewrap (bwrap) and user namespaces");
}
