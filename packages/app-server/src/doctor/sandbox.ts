import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { LoadedConfig } from "@codex/config";
import { shellArgv, shellSyntax, windowsShell } from "@codex/host";
import { type DoctorCheck, errorMessage } from "@codex/protocol";
import { acceptedWindowsGaps } from "@codex/sandboxing";
import type { Call } from "../handler.ts";
import { commandHandlers } from "../handlers/command.ts";
import { fault, ok, warning } from "./check.ts";

const FIXES: Partial<Record<NodeJS.Platform, string>> = {
  linux: "Install bubblewrap, and allow unprivileged user namespaces.",
  win32: "Run codex sandbox-setup, or use WSL2.",
};
const FIX = FIXES[process.platform] ?? "The sandbox needs Linux, Windows, or macOS with /usr/bin/sandbox-exec.";
const WITHDRAW = "For a full sandbox, use WSL2. codex sandbox-setup --remove withdraws what you accepted.";

/** Null if a command runs in the read-only sandbox, and cannot write there. */
async function sandboxProblem(call: Call): Promise<string | null> {
  const folder = mkdtempSync(join(tmpdir(), "codex-doctor-"));
  const probe = join(folder, "probe");
  try {
    const shell = windowsShell() ?? "/bin/sh";
    const command = shellArgv(shell, `echo ran${shellSyntax(shell) === "cmd" ? "&" : ";"} echo x > probe`);
    const params = { command, cwd: folder, sandboxPolicy: { type: "readOnly", networkAccess: false } as const };
    const { stdout, stderr } = await commandHandlers["command/exec"](params, call);
    if (stdout.trim() !== "ran") return `A command does not run in it: ${stderr.trim()}`;
    return existsSync(probe) ? "A read-only command could write a file." : null;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

export async function checkSandbox(loaded: LoadedConfig, call: Call): Promise<DoctorCheck> {
  const problem = await sandboxProblem(call).catch(errorMessage);
  const gaps = acceptedWindowsGaps(call.services.codexHome);
  const accepted = gaps.length > 0 ? ` You have accepted these gaps: ${gaps.join(", ")}.` : "";
  const detail = `${problem ?? "A read-only command ran, and could not write."}${accepted}`;
  if (problem === null) return accepted ? warning("sandbox", detail, WITHDRAW) : ok("sandbox", detail);
  return (loaded.config.sandbox_mode === "danger-full-access" ? warning : fault)("sandbox", detail, FIX);
}
