import { IS_WINDOWS } from "@codex/host";
import { errorMessage, UserError } from "@codex/protocol";
import { stateFolderOf } from "../home/agent-home.ts";
import { acceptedGaps, gapsOf, saveAcceptedGaps, unacceptedGaps, type WindowsGap } from "./gaps.ts";
import type { InstallOptions, Readiness } from "./program.ts";

export async function windowsSandboxStatus(codexHome: string): Promise<Readiness["status"]> {
  if (!IS_WINDOWS) return "notConfigured";
  const readiness = await (await import("./backend.ts")).runtimeReadiness();
  const isRefused = readiness.status === "ready" && unacceptedGaps(readiness, stateFolderOf(codexHome)).length > 0;
  return isRefused ? "updateRequired" : readiness.status;
}

export function acceptedWindowsGaps(codexHome: string): WindowsGap[] {
  return IS_WINDOWS ? acceptedGaps(stateFolderOf(codexHome)) : [];
}

/** Windows asks for an administrator's consent. */
async function elevated(options: InstallOptions | null): Promise<string[]> {
  const { RuntimeHelper } = await import("./helper.ts");
  const work = options ? RuntimeHelper.callOnce("install", options) : RuntimeHelper.callOnce("uninstall");
  const notes = await work.catch((error: unknown) => {
    const wayOut = options ? ' In WSL2, which "wsl --install" sets up, codex has a sandbox that needs no set-up.' : "";
    throw new UserError(`The sandbox could not be ${options ? "set up" : "removed"}: ${errorMessage(error)}.${wayOut}`);
  });
  if (!notes) throw new UserError("An administrator's consent was not given, so nothing was changed.");
  return notes;
}

/**
 * `accept` is given the gaps that the user has yet to accept, and rejects unless the user accepts them all. Nothing has
 * changed by then. Gives what the user should still know.
 */
export async function setUpWindowsSandbox(
  options: InstallOptions,
  codexHome: string,
  accept: (gaps: WindowsGap[]) => Promise<void>,
): Promise<string[]> {
  const [setup, stateFolder] = [{ isLoopbackOpen: options.opensLoopback }, stateFolderOf(codexHome)];
  await accept(unacceptedGaps(setup, stateFolder));
  const notes = await elevated(options);
  saveAcceptedGaps(stateFolder, gapsOf(setup));
  return notes;
}

export async function removeWindowsSandbox(codexHome: string): Promise<void> {
  await elevated(null);
  saveAcceptedGaps(stateFolderOf(codexHome), []);
}
