// Where a hook runs. One that would run whatever a command wrote into the project gets the thread's sandbox.
import { basename } from "node:path";
import { heldMessage, type Launch, planLaunch } from "@codex/config";
import type { ThreadPort } from "@codex/extension";
import { isExecutable, isWithin, realPath } from "@codex/host";
import { type Confinement, UserError } from "@codex/protocol";
import { canWrite } from "@codex/sandboxing";
import type { ProgramCall } from "@codex/tools";
import { type Hook, hookVariables } from "./discover.ts";
import { EVENTS } from "./events.ts";

const SCRIPT_NAME = /^[^.].*\.((ba|z)?sh|py|[cm]?[jt]s|rb|pl)$/;

export interface Placement extends Pick<ProgramCall, "env" | "confinement" | "sandbox"> {
  /** Why the hook is confined, if it is. */
  reason?: string;
}

/** Throws a `UserError` if one of the hook's scripts waits for the user's agreement. */
export async function placeHook(hook: Hook, thread: ThreadPort, cwd: string): Promise<Placement> {
  const { commands, loaded } = thread;
  const { codexHome } = commands;
  const [env, own] = [await commands.variables(true), hookVariables(hook, loaded, cwd)];
  const launch = planLaunch(hook.command, { env, own, cwd, codexHome });
  const confined = confinementFor(launch, thread);
  const [held] = launch.held.filter((file) => !confined || !launch.search?.files.has(file));
  if (held !== undefined) throw new UserError(heldMessage(held, "The hook does not run"));
  if (!confined) return { env: launch.env, confinement: null };
  // The thread's sandbox closes before such a hook is over, so it gets one of its own with the same limits.
  const outlastsTurn = hook.async || EVENTS[hook.eventName].runsAtExit;
  return {
    env: { ...env, ...own },
    confinement: withScripts(confined.confinement, launch.files, codexHome),
    ...(outlastsTurn ? {} : { sandbox: commands.sandbox }),
    reason: confined.reason,
  };
}

function confinementFor(
  { search, files }: Launch,
  thread: ThreadPort,
): { confinement: Confinement; reason: string } | null {
  const mayChange = files.length > 0 && thread.commands.sandbox.hasJobs;
  const confinement = search || mayChange ? thread.confinement() : null;
  if (!confinement) return null;
  if (search) return { confinement, reason: `${search.program} runs the project's code` };
  // The job could change the script after it was checked.
  const script = files.find((file) => canWrite(confinement, realPath(file)));
  return script ? { confinement, reason: `a running job can change ${script}; keep it in .codex` } : null;
}

/** Users keep hooks' scripts in the agent's folder, which is hidden. Other files that a script reads there may hold secrets. */
function withScripts(confinement: Confinement, files: string[], codexHome: string): Confinement {
  const scripts = files
    .map(realPath)
    .filter((file) => isWithin(realPath(codexHome), file) && (SCRIPT_NAME.test(basename(file)) || isExecutable(file)));
  return scripts.length > 0 ? { ...confinement, readable: [...(confinement.readable ?? []), ...scripts] } : confinement;
}
