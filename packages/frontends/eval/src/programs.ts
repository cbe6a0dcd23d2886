import { trustedEnvironment } from "@codex/app-server-client";
import { loadExeca, sendSignal } from "@codex/host";
import { fileErrorReason, UserError } from "@codex/protocol";

export const MAX_OUTPUT_BYTES = 50 * 1024 * 1024;

export interface ProgramOptions {
  cwd: string;
  input?: Buffer | string;
  env?: NodeJS.ProcessEnv;
  signal?: AbortSignal;
  /** For a command that the user typed, which gets their variables as they are. */
  isUsersOwn?: boolean;
}

export interface ProgramEnd {
  /** Null if it was killed. */
  exitCode: number | null;
  stdout: Buffer;
  stderr: string;
}

/** Runs a program with no sandbox. All that it started ends with it. */
export async function runProgram(
  [program = "", ...args]: string[],
  { cwd, input = "", env, signal, isUsersOwn }: ProgramOptions,
): Promise<ProgramEnd> {
  const { execa } = await loadExeca();
  const child = execa(program, args, {
    cwd,
    env: { ...(isUsersOwn ? process.env : trustedEnvironment({ env: process.env, cwd })), ...env },
    extendEnv: false,
    input,
    detached: true,
    encoding: "buffer",
    stripFinalNewline: false,
    maxBuffer: MAX_OUTPUT_BYTES,
    reject: false,
  });
  const killGroup = (): void => {
    if (child.pid !== undefined && child.pid > 1) sendSignal(-child.pid, "SIGKILL");
  };
  child.on("exit", () => {
    killGroup();
    // A process that left the group may hold the pipes open.
    setTimeout(() => [child.stdout, child.stderr].forEach((pipe) => pipe.destroy()), 2000).unref();
  });
  signal?.addEventListener("abort", killGroup);
  if (signal?.aborted) killGroup();
  const result = await child.finally(() => signal?.removeEventListener("abort", killGroup));
  if (child.pid === undefined) throw new UserError(`Cannot run ${program}: ${fileErrorReason(result.cause)}.`);
  if (result.isMaxBuffer) throw new UserError(`${program} gave more than 50 MB.`);
  const stderr = Buffer.from(result.stderr).toString().slice(-2000);
  return { exitCode: result.exitCode ?? null, stdout: Buffer.from(result.stdout), stderr };
}

export async function outputOf(argv: string[], options: ProgramOptions): Promise<Buffer> {
  const { exitCode, stdout, stderr } = await runProgram(argv, options);
  if (exitCode !== 0) throw new UserError(`${argv[0]} failed: ${stderr.trim()}`);
  return stdout;
}
