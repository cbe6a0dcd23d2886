import { spawn } from "node:child_process";
import { once } from "node:events";
import { constants } from "node:os";
import { exitStatus } from "@codex/host";
import type { Confinement } from "@codex/protocol";
import type { Command, Job } from "./backend.ts";
import { chooseBackend } from "./choose-backend.ts";
import { Sandbox } from "./sandbox.ts";
import { checkCommand, startFailure } from "./start-process.ts";

/** The terminal sends these to the command too, which decides what they mean. */
const KEYBOARD_SIGNALS = ["SIGINT", "SIGQUIT"] as const;
const ENDING_SIGNALS = ["SIGTERM", "SIGHUP"] as const;

/**
 * Runs a command on our own streams and terminal, and closes `sandbox` after it. Gives its exit code, or 128 plus the
 * signal that ended it.
 */
export async function runInForeground(
  command: Command,
  confinement: Confinement | null,
  sandbox = new Sandbox({ isForeground: true }),
): Promise<number> {
  checkCommand(command);
  const listeners = new Map<NodeJS.Signals, () => void>();
  const waiting = new AbortController();
  try {
    const started = start({ ...command, signal: waiting.signal }, confinement, sandbox);
    for (const signal of KEYBOARD_SIGNALS) listeners.set(signal, () => waiting.abort(signal));
    for (const signal of ENDING_SIGNALS)
      listeners.set(signal, () => {
        waiting.abort(signal);
        started.then((job) => job.signal(signal)).catch(() => {});
      });
    for (const [signal, listener] of listeners) process.on(signal, listener);
    return await (
      await started
    ).exited;
  } catch (error) {
    if (waiting.signal.aborted) return 128 + constants.signals[waiting.signal.reason as NodeJS.Signals];
    throw startFailure(command, error);
  } finally {
    await sandbox.close();
    for (const [signal, listener] of listeners) process.off(signal, listener);
  }
}

async function start(
  command: Command,
  confinement: Confinement | null,
  sandbox: Sandbox,
): Promise<Pick<Job, "exited" | "signal">> {
  if (confinement) {
    const backend = await chooseBackend(confinement, command.cwd);
    return sandbox.start(backend, command, confinement, { files: [0, 1, 2], terminal: "inherited" });
  }
  const { argv, cwd, env } = command;
  const [program = "", ...args] = argv;
  const child = spawn(program, args, { cwd, env, stdio: "inherit" });
  if (child.pid === undefined) await once(child, "spawn");
  return { exited: exitStatus(child), signal: (signal) => void child.kill(signal) };
}
