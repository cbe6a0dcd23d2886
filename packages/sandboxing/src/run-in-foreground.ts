import { spawn } from "node:child_process";
import { once } from "node:events";
import type { Confinement } from "@codex/protocol";
import type { Command } from "./backend.ts";
import { planLaunch } from "./choose-backend.ts";
import { exitStatus } from "./exit-status.ts";
import { checkCommand, closeFiles, startFailure } from "./start-process.ts";

/** The terminal sends these to the command too, which decides what they mean. */
const KEYBOARD_SIGNALS = ["SIGINT", "SIGQUIT"] as const;
const ENDING_SIGNALS = ["SIGTERM", "SIGHUP"] as const;

/** Runs a command on our own streams and terminal. Gives its exit code, or 128 plus the signal that ended it. */
export async function runInForeground(command: Command, confinement: Confinement | null): Promise<number> {
  checkCommand(command);
  const launch = await planLaunch(command, confinement, "inherited");
  const [program = "", ...args] = launch.argv;
  const listeners = new Map<NodeJS.Signals, () => void>();
  try {
    const { cwd, env, files } = launch;
    const child = spawn(program, args, { cwd, env, stdio: ["inherit", "inherit", "inherit", ...files] });
    if (child.pid === undefined) await once(child, "spawn");
    launch.attach?.(child);
    for (const signal of KEYBOARD_SIGNALS) listeners.set(signal, () => {});
    for (const signal of ENDING_SIGNALS) listeners.set(signal, () => child.kill(signal));
    for (const [signal, listener] of listeners) process.on(signal, listener);
    return await exitStatus(child);
  } catch (error) {
    throw startFailure(command, error);
  } finally {
    for (const [signal, listener] of listeners) process.off(signal, listener);
    closeFiles(launch);
    launch.release?.();
  }
}
