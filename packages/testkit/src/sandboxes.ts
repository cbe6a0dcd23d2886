import { spawnSync } from "node:child_process";
import { dirname } from "node:path";
import { beforeEach, test, vi } from "vitest";
import { CODEX_BIN } from "./program.ts";
import { needs, needsProgram, needsSandbox } from "./requirements.ts";

const ASK_KERNEL = `const call = require("koffi").load(null).func("long syscall(long, long, long, long)");
process.stdout.write(String(call(444, 0, 0, 1)));`;

/** The kernel's version of Landlock, or -1 if it has none. NaN if it could not be asked. */
export function landlockVersion(): number {
  // The call's number means something else on other systems.
  if (process.platform !== "linux") return -1;
  const { stdout } = spawnSync(process.execPath, ["-e", ASK_KERNEL], { cwd: dirname(CODEX_BIN), encoding: "utf8" });
  return Number.parseInt(stdout);
}

/**
 * The back ends that this kernel has. One that it lacks is named by a passing test, in place of its cases.
 * Any other failure leaves Landlock in, so that its cases fail. `withRuntime` is for cases that need no job to outlive its command.
 */
export function sandboxBackends({ withRuntime = false } = {}): string[] {
  if (process.platform === "darwin") return ["seatbelt"];
  if (withRuntime) return [...sandboxBackends(), "runtime"];
  const version = landlockVersion();
  if (version !== -1) return ["bubblewrap", "landlock"];
  test("this kernel has no Landlock, so its cases are left out", ({ expect }) => {
    expect(version).toBe(-1);
  });
  return ["bubblewrap"];
}

/** Makes the tests of the enclosing block use one back end, for sandboxes in this process. */
export function useBackend(backend: string): void {
  beforeEach((context) => {
    if (backend !== "seatbelt") needs(context, process.platform === "linux", "Linux");
    if (backend !== "landlock") needsSandbox(context);
    if (backend === "runtime") needsProgram(context, "socat");
    vi.stubEnv("CODEX_SANDBOX_BACKEND", backend);
    return () => void vi.unstubAllEnvs();
  });
}
