import { spawn } from "node:child_process";
import { trustedEnvironment } from "@codex/app-server-client";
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
export function runProgram(
  [program = "", ...args]: string[],
  { cwd, input = "", env, signal, isUsersOwn }: ProgramOptions,
): Promise<ProgramEnd> {
  const child = spawn(program, args, {
    cwd,
    env: { ...(isUsersOwn ? process.env : trustedEnvironment({ env: process.env, cwd })), ...env },
    detached: true,
  });
  const killGroup = (): void => {
    try {
      if (child.pid !== undefined && child.pid > 1) process.kill(-child.pid, "SIGKILL");
    } catch {
      // It has ended.
    }
  };
  const chunks: Buffer[] = [];
  let [size, stderr] = [0, ""];
  child.stdout.on("data", (chunk: Buffer) =>
    (size += chunk.length) > MAX_OUTPUT_BYTES ? killGroup() : chunks.push(chunk),
  );
  child.stderr.on("data", (chunk: Buffer) => (stderr = (stderr + String(chunk)).slice(-2000)));
  child.stdin.on("error", () => {}).end(input);
  child.on("exit", () => {
    killGroup();
    // A process that left the group may hold the pipes open.
    setTimeout(() => [child.stdout, child.stderr].forEach((pipe) => pipe.destroy()), 2000).unref();
  });
  signal?.addEventListener("abort", killGroup);
  if (signal?.aborted) killGroup();
  return new Promise<ProgramEnd>((resolve, reject) => {
    child.on("error", (error) => reject(new UserError(`Cannot run ${program}: ${fileErrorReason(error)}.`)));
    child.on("close", (exitCode) => {
      if (size > MAX_OUTPUT_BYTES) reject(new UserError(`${program} gave more than 50 MB.`));
      else resolve({ exitCode, stdout: Buffer.concat(chunks), stderr });
    });
  }).finally(() => signal?.removeEventListener("abort", killGroup));
}

export async function outputOf(argv: string[], options: ProgramOptions): Promise<Buffer> {
  const { exitCode, stdout, stderr } = await runProgram(argv, options);
  if (exitCode !== 0) throw new UserError(`${argv[0]} failed: ${stderr.trim()}`);
  return stdout;
}
