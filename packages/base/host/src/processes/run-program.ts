// Runs a program to its end, outside the sandbox. The model's commands go through `@codex/sandboxing` instead.
import { execFile } from "node:child_process";
import { Timeout } from "@codex/protocol";
import type { Options, Result } from "execa";

export interface RunOptions extends Pick<Options, "cwd" | "cancelSignal" | "detached" | "killSignal" | "maxBuffer"> {
  /** All of the program's variables. Ours are not added. */
  env: NodeJS.ProcessEnv;
  input?: string | Uint8Array | undefined;
  timeoutMs?: number;
}

export interface RunResult extends Pick<Result, "code" | "cause" | "signal" | "isMaxBuffer"> {
  /** Null if the program could not start, was killed, or wrote more than `maxBuffer`. */
  exitCode: number | null;
  stdout: Buffer;
  stderr: Buffer;
  timedOut: boolean;
  /** Says how it failed, and repeats its arguments. Null if it exited with 0. */
  failure: string | null;
}

/** execa takes tens of milliseconds to load, so keep it off the default start-up and off the path of each command. */
export function loadExeca(): Promise<typeof import("./execa.lazy.ts")> {
  return import("./execa.lazy.ts");
}

/** For the start-up, which cannot wait for execa. Rejects unless the program ends with one of `okCodes`. */
export function readProgramOutput(
  program: string,
  args: string[],
  { okCodes, ...options }: { cwd: string; env: NodeJS.ProcessEnv; signal?: AbortSignal; okCodes: number[] },
): Promise<string> {
  return new Promise((resolve, reject) => {
    execFile(program, args, options, (error: (Error & { code?: unknown }) | null, stdout) => {
      if (error && !okCodes.some((code) => code === error.code)) reject(error);
      else resolve(stdout);
    });
  });
}

/** A program's failure is part of the result, not a rejection. */
export async function runProgram(program: string, args: string[], options: RunOptions): Promise<RunResult> {
  const { execa } = await loadExeca();
  const { input = "", timeoutMs = Infinity, ...rest } = options;
  const fixed = { extendEnv: false, reject: false, stripFinalNewline: false, encoding: "buffer" } as const;
  const child = execa(program, args, { ...rest, ...fixed, input });
  let timedOut = false;
  // execa's own time limit goes on waiting for pipes that a child of the program holds open.
  const timer = new Timeout(() => {
    timedOut = true;
    child.kill();
    for (const pipe of [child.stdout, child.stderr]) pipe.destroy();
  }, timeoutMs);
  const result = await child.finally(() => timer.clear());
  const { code, cause, signal, isMaxBuffer } = result;
  return {
    code,
    cause,
    signal,
    isMaxBuffer,
    exitCode: isMaxBuffer || timedOut ? null : (result.exitCode ?? null),
    stdout: Buffer.from(result.stdout ?? []),
    stderr: Buffer.from(result.stderr ?? []),
    timedOut,
    failure: result.shortMessage ?? null,
  };
}
