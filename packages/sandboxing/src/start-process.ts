import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { openSync, statSync } from "node:fs";
import { preparePipes } from "@codex/host";
import { type Confinement, errorCode, fileErrorReason, lazy, UserError } from "@codex/protocol";
import type { Command, Job, LinuxBackend } from "./backend.ts";
import type { Channel, OutputListener, TerminalSize } from "./channel.ts";
import { chooseBackend, probeEarly } from "./choose-backend.ts";
import { inheritedDescriptors } from "./inherited-descriptors.ts";
import { Pipes } from "./pipes.ts";
import { RunningProcess } from "./running-process.ts";
import { Sandbox } from "./sandbox.ts";
import { startWatchdog } from "./seatbelt/watchdog.ts";
import { spawnedJob } from "./spawned-job.ts";
import { Terminal, terminalDescriptors } from "./terminal.ts";

export interface ProcessOptions extends Command {
  /** Null runs the command with no sandbox. */
  confinement: Confinement | null;
  /** The sandbox to share with other commands. Without one, the command gets its own, which ends with it. */
  sandbox?: Sandbox;
  onOutput: OutputListener;
  /** Gives the process a terminal of this size for its input and all of its output. */
  terminal?: TerminalSize;
  /** Opens a pipe for `write`. Otherwise the input is empty; it is never our own. */
  stdin?: boolean;
  /** Sends stderr down the same pipe as stdout, which keeps their order. */
  mergeOutput?: boolean;
}

/** The process could not be started, for a reason that lies in the command and not in the sandbox. */
export class StartError extends UserError {}

const TOO_LONG = "the command is too long; put it in a file";
/** Linux's limits on one argument or variable, and by default on all of them. */
const MAX_BYTES = { each: 128 * 1024, all: 2 * 1024 * 1024 };

const nullDevice = lazy(() => openSync("/dev/null", "r"));

/** Does the set-up that only a first command needs. The sandbox's probe runs beside it, and beside the caller's work. */
export function prepareForCommand(confinement: Confinement | null, cwd: string): void {
  if (confinement) probeEarly(confinement, cwd);
  preparePipes();
}

/** Starts a command in a session of its own. Rejects with a `UserError`, and runs nothing, if it cannot be confined. */
export async function startProcess(options: ProcessOptions): Promise<RunningProcess> {
  checkCommand(options);
  const { confinement, onOutput, terminal, stdin = false, mergeOutput = false } = options;
  const backend = confinement && (await chooseBackend(confinement, options.cwd));
  const linux =
    confinement && backend && "isolate" in backend
      ? { backend, confinement, sandbox: options.sandbox ?? new Sandbox() }
      : null;
  let channel: Channel | undefined;
  try {
    const terminalFiles = terminal && (await linux?.sandbox.openTerminal(linux.backend, linux.confinement));
    channel = terminal ? new Terminal(onOutput, terminal, terminalFiles) : new Pipes(onOutput, { stdin, mergeOutput });
    if (linux) return new RunningProcess(await startConfined(linux, options, channel), channel);
    const child = spawnOn(
      channel,
      confinement && backend && "wrap" in backend ? backend.wrap(options, confinement) : options,
    );
    // With no pid the spawn has failed, and this rejects with the cause.
    if (child.pid === undefined) await once(child, "spawn");
    channel.attach(child);
    const job = spawnedJob(child);
    if (backend) startWatchdog(child.pid ?? 0, () => job.isAlive());
    return new RunningProcess(job, channel);
  } catch (error) {
    await channel?.finish();
    if (!options.sandbox) await linux?.sandbox.close();
    throw startFailure(options, error);
  }
}

async function startConfined(
  { backend, confinement, sandbox }: { backend: LinuxBackend; confinement: Confinement; sandbox: Sandbox },
  options: ProcessOptions,
  channel: Channel,
): Promise<Job> {
  checkLength(options);
  const files = channel.stdio.map((stream) => {
    if (stream === "pipe") throw new UserError("The command did not run, since no more files can be opened.");
    return stream === "ignore" ? nullDevice() : stream;
  });
  const job = await sandbox.start(backend, options, confinement, {
    files,
    terminal: options.terminal ? "own" : "none",
  });
  channel.attach();
  return options.sandbox
    ? job
    : { ...job, hasLeftovers: () => false, exited: job.exited.finally(() => sandbox.close()) };
}

export function startFailure({ argv }: Command, error: unknown): UserError {
  if (error instanceof UserError) return error;
  return new StartError(
    `Cannot start ${argv[0]}: ${errorCode(error) === "E2BIG" ? TOO_LONG : fileErrorReason(error)}.`,
  );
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

/** In a sandbox the kernel would refuse the command only after the start, with a vaguer error. */
function checkLength({ argv, env }: Command): void {
  const sizes = [...argv, ...Object.values(env)].map((text = "") => Buffer.byteLength(text));
  if (sizes.some((size) => size >= MAX_BYTES.each) || sizes.reduce((sum, size) => sum + size, 0) >= MAX_BYTES.all) {
    throw new StartError(`Cannot start ${argv[0]}: ${TOO_LONG}.`);
  }
}

function spawnOn(channel: Channel, { argv, cwd, env }: Command): ChildProcess {
  const stdio = [...channel.stdio];
  // Node cannot close a descriptor in the child, but it can put another in its place.
  for (const descriptor of [...terminalDescriptors(), ...inheritedDescriptors()]) {
    while (stdio.length < descriptor) stdio.push("ignore");
    if (descriptor >= channel.stdio.length) stdio[descriptor] = nullDevice();
  }
  const [program = "", ...args] = [...channel.prefix, ...argv];
  return spawn(program, args, { cwd, env, detached: true, stdio });
}
