import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync, statSync } from "node:fs";
import { type Confinement, errorCode, fileErrorReason, lazy, UserError } from "@codex/protocol";
import type { Command, Launch } from "./backend.ts";
import type { Channel, GapListener, OutputListener, TerminalSize } from "./channel.ts";
import { planLaunch, probeEarly } from "./choose-backend.ts";
import { inheritedDescriptors } from "./inherited-descriptors.ts";
import { preparePipes } from "./pipe-calls.ts";
import { Pipes } from "./pipes.ts";
import { RunningProcess } from "./running-process.ts";
import { Terminal, terminalDescriptors } from "./terminal.ts";

export interface ProcessOptions extends Command {
  /** Null runs the command with no sandbox. */
  confinement: Confinement | null;
  onOutput: OutputListener;
  /** For a caller that keeps only the two ends of the output. Without it, every byte arrives. */
  onGap?: GapListener;
  /** Gives the process a terminal of this size for its input and all of its output. */
  terminal?: TerminalSize;
  /** Opens a pipe for `write`. Otherwise the input is empty; it is never our own. */
  stdin?: boolean;
  /** Sends stderr down the same pipe as stdout, which keeps their order. */
  mergeOutput?: boolean;
}

/** The process could not be started, for a reason that lies in the command and not in the sandbox. */
export class StartError extends UserError {}

const nullDevice = lazy(() => openSync("/dev/null", "r"));

/** Does the set-up that only a first command needs. The sandbox's probe runs beside it, and beside the caller's work. */
export function prepareForCommand(confinement: Confinement | null, cwd: string): void {
  if (confinement) probeEarly(confinement, cwd);
  preparePipes();
}

/** Starts a command in a session of its own. Rejects with a `UserError`, and runs nothing, if it cannot be confined. */
export async function startProcess(options: ProcessOptions): Promise<RunningProcess> {
  checkCommand(options);
  const launch = await planLaunch(options, options.confinement, options.terminal ? "own" : "none");
  let channel: Channel | undefined;
  try {
    const { onOutput, onGap, terminal, stdin = false, mergeOutput = false } = options;
    channel = terminal ? new Terminal(onOutput, terminal) : new Pipes(onOutput, { stdin, mergeOutput, onGap });
    const child = spawnOn(channel, launch);
    // With no pid the spawn has failed, and this rejects with the cause.
    if (child.pid === undefined) await once(child, "spawn");
    channel.attach(child);
    launch.attach?.(child);
    return new RunningProcess(child, launch, channel);
  } catch (error) {
    await channel?.finish();
    launch.release?.();
    throw startFailure(options, error);
  } finally {
    closeFiles(launch);
  }
}

export function startFailure({ argv }: Command, error: unknown): UserError {
  if (error instanceof UserError) return error;
  const reason = errorCode(error) === "E2BIG" ? "the command is too long; put it in a file" : fileErrorReason(error);
  return new StartError(`Cannot start ${argv[0]}: ${reason}.`);
}

export function closeFiles({ files }: Launch): void {
  for (const file of files) if (file !== "ipc") closeSync(file);
}

export function checkCommand({ argv, cwd }: Command): void {
  if (!argv[0]) throw new StartError("The command is empty. Name a program to run.");
  if (argv.some((word) => word.includes("\0"))) throw new StartError("A command cannot hold a NUL character.");
  try {
    statSync(`${cwd}/.`);
  } catch (error) {
    throw new StartError(`Cannot run a command in ${cwd}: ${fileErrorReason(error)}.`);
  }
}

function spawnOn(channel: Channel, launch: Launch): ChildProcess {
  const stdio = [...channel.stdio, ...launch.files];
  // Node cannot close a descriptor in the child, but it can put another in its place.
  for (const descriptor of [...terminalDescriptors(), ...inheritedDescriptors()]) {
    while (stdio.length < descriptor) stdio.push("ignore");
    if (descriptor >= channel.stdio.length + launch.files.length) stdio[descriptor] = nullDevice();
  }
  const [program = "", ...args] = [...channel.prefix, ...launch.argv];
  return spawn(program, args, { cwd: launch.cwd, env: launch.env, detached: true, stdio });
}
