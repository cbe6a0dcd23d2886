import { IS_WINDOWS } from "@codex/host";
import { errorMessage, UserError } from "@codex/protocol";
import type { InstallOptions, Readiness } from "./program.ts";

export async function windowsSandboxStatus(): Promise<Readiness["status"]> {
  return IS_WINDOWS ? (await (await import("./backend.ts")).runtimeReadiness()).status : "notConfigured";
}

/** Null removes the sandbox. Windows asks for an administrator's consent. Gives what the user should still know. */
export async function setUpWindowsSandbox(options: InstallOptions | null): Promise<string[]> {
  const { RuntimeHelper } = await import("./helper.ts");
  const work = options ? RuntimeHelper.callOnce("install", options) : RuntimeHelper.callOnce("uninstall");
  const notes = await work.catch((error: unknown) => {
    const wayOut = options ? ' In WSL2, which "wsl --install" sets up, codex has a sandbox that needs no set-up.' : "";
    throw new UserError(`The sandbox could not be ${options ? "set up" : "removed"}: ${errorMessage(error)}.${wayOut}`);
  });
  if (!notes) throw new UserError("An administrator's consent was not given, so nothing was changed.");
  return notes;
}
