import { statSync } from "node:fs";
import { IS_WINDOWS, preparePipes, USES_CONPTY } from "@codex/host";
import { type Confinement, errorCode, fileErrorReason, UserError } from "@codex/protocol";
import type { Backend, Command, Job } from "./backend.ts";
import type { Channel, OutputListener, TerminalSize } from "./channel.ts";
import { chooseBackend, probeEarly } from "./choose-backend.ts";
import { Pipes } from "./pipes.ts";
import { startInPseudoConsole } from "./pseudo-console.ts";
import { RunningProcess } from "./running-process.ts";
import { Sandbox } from "./sandbox.ts";
import { nullDevice, startUnconfined } from "./spawned-job.ts";
import { Terminal } from "./terminal.ts";

export interface ProcessOptions extends Command {
  /** Null runs the command with no sandbox. */
  confinement: Confinement | null;
  /** The sandbox to share with other commands. Without one, the command gets its own, which ends with it. */
  sandbox?: Sandbox;
  /** Hears of the changes that its own sandbox has reverted. By default they are told in its error output. */
  onNotice?: (text: string) => void;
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

const NO_TERMINAL =
  "In the sandbox on Windows a program cannot have a terminal, so it did not run. Run it without one, or outside the sandbox.";
const TOO_LONG = "the command is too long; put it in a file";
/** Linux's limits on one argument or variable, and by default on all of them. */
const MAX_BYTES = { each: 128 * 1024, all: 2 * 1024 * 1024 };

/** Does the set-up that only a first command needs. The sandbox's probe runs beside it, and beside the caller's work. */
export function prepareForCommand(confinement: Confinement | null, cwd: string): void {
  if (confinement) probeEarly(confinement, cwd);
  preparePipes();
}

/** Starts a command in a session of its own. Rejects with a `UserError`, and runs nothing, if it cannot be confined. */
export async function startProcess(options: ProcessOptions): Promise<RunningProcess> {
  checkCommand(options);
  const { confinement, onOutput, terminal, stdin = false, mergeOutput = false } = options;
  const {
    onNotice = (text: string): void =>
      onOutput(Buffer.from(`${text}\n`), terminal || mergeOutput ? "stdout" : "stderr"),
  } = options;
  const confined = confinement && {
    backend: await chooseBackend(confinement, options.cwd),
    confinement,
    sandbox: options.sandbox ?? new Sandbox({ onNotice }),
  };
  if (confined?.backend.lacksTerminals && terminal) throw new UserError(NO_TERMINAL);
  let channel: Channel | undefined;
  try {
    if (terminal && USES_CONPTY && !confined) return startInPseudoConsole(options, terminal, onOutput);
    const terminalFiles = terminal && (await confined?.sandbox.openTerminal(confined.backend, confined.confinement));
    channel = terminal ? new Terminal(onOutput, terminal, terminalFiles) : new Pipes(onOutput, { stdin, mergeOutput });
    const job = await (confined ? startConfined(confined, options, channel) : startUnconfined(options, channel));
    return new RunningProcess(job, channel);
  } catch (error) {
    await channel?.finish();
    if (!options.sandbox) await confined?.sandbox.close();
    throw startFailure(options, error);
  }
}

async function startConfined(
  { backend, confinement, sandbox }: { backend: Backend; confinement: Confinement; sandbox: Sandbox },
  options: ProcessOptions,
  channel: Channel,
): Promise<Job> {
  checkLength(options);
  const files = (IS_WINDOWS ? [] : channel.stdio).map((stream) => {
    if (stream === "pipe")
      throw new UserError(
        "The command did not run, since no more files can be opened. End some commands, or raise ulimit -n.",
      );
    return stream === "ignore" ? nullDevice() : stream;
  });
  const job = await sandbox.start(backend, options, confinement, {
    files,
    terminal: options.terminal ? "own" : "none",
    prefix: channel.prefix,
    channel,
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
