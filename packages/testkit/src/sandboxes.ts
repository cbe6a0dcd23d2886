import { spawnSync } from "node:child_process";
import { dirname, join } from "node:path";
import { test } from "vitest";
import { CODEX_BIN } from "./program.ts";

/**
 * The back ends that this kernel has. One that it lacks is named by a passing test, in place of its cases.
 * Any other failure of the helper leaves Landlock in, so that its cases fail.
 */
export function sandboxBackends(): string[] {
  const helper = join(dirname(CODEX_BIN), "bin/codex-landlock");
  const { stderr } = spawnSync(process.execPath, [helper, "probe"], { encoding: "utf8" });
  const isAbsent = /landlock_create_ruleset failed with (ENOSYS|ENOTSUP|EOPNOTSUPP)/.test(stderr);
  if (!isAbsent) return ["bubblewrap", "landlock"];
  test("this kernel has no Landlock, so its cases are left out", ({ expect }) => {
    expect(stderr).toContain("landlock_create_ruleset");
  });
  return ["bubblewrap"];
}
