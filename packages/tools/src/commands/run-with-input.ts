// A program that the user set up, which reads its input and answers on its output.
import { type Confinement, MAX_MESSAGE_BYTES, Timeout } from "@codex/protocol";
import { networkVariables, type RunningProcess, type Sandbox, startProcess } from "@codex/sandboxing";
import { OutputBuffer } from "../output-buffer.ts";

const KEPT_BYTES = 1024 * 1024;

type StopReason = "timeout" | "aborted" | "too much output";

export interface ProgramCall {
  argv: string[];
  cwd: string;
  env: NodeJS.ProcessEnv;
  input: string;
  timeoutMs: number;
  signal: AbortSignal;
  confinement: Confinement | null;
  /** Without one, a confined program gets a sandbox of its own. */
  sandbox?: Sandbox;
}

export interface ProgramAnswer {
  /** An exit code, or why it was ended along with all that it started. */
  end: number | StopReason;
  stdout: string;
  stderr: string;
  /** For ending what it left in the background. */
  process: RunningProcess;
}

/** Keeps both ends of each stream, in bounded memory. Rejects with a `UserError` if the program cannot start. */
export async function runWithInput({ input, timeoutMs, signal, ...command }: ProgramCall): Promise<ProgramAnswer> {
  const output = { stdout: new OutputBuffer(KEPT_BYTES), stderr: new OutputBuffer(KEPT_BYTES) };
  let outputBytes = 0;
  let onOverflow = (): void => {};
  const process = await startProcess({
    ...command,
    env: { ...command.env, ...networkVariables(command.confinement) },
    stdin: true,
    signal,
    onOutput(chunk, stream) {
      output[stream].append(chunk);
      outputBytes += chunk.length;
      if (outputBytes > MAX_MESSAGE_BYTES) onOverflow();
    },
  });
  let cut: StopReason | undefined;
  const stop = (reason: StopReason): void => {
    cut ??= reason;
    void process.stop();
  };
  onOverflow = () => stop("too much output");
  const onAbort = (): void => stop("aborted");
  const timer = new Timeout(() => stop("timeout"), timeoutMs);
  signal.addEventListener("abort", onAbort);
  if (signal.aborted) onAbort();
  try {
    process.write(input);
    process.closeInput();
    const exitCode = await process.exited;
    if (cut) await process.stop();
    return { end: cut ?? exitCode, stdout: output.stdout.text(), stderr: output.stderr.text(), process };
  } finally {
    timer.clear();
    signal.removeEventListener("abort", onAbort);
  }
}
