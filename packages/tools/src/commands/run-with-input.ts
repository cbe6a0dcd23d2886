// A program that the user set up, which reads its input and answers on its output.
import { type Confinement, MAX_TIMER_MS } from "@codex/protocol";
import { type RunningProcess, startProcess } from "@codex/sandboxing";
import { OutputBuffer } from "../output-buffer.ts";

const MAX_OUTPUT_BYTES = 1024 * 1024;

export interface ProgramCall {
  argv: string[];
  cwd: string;
  env: NodeJS.ProcessEnv;
  input: string;
  timeoutMs: number;
  signal: AbortSignal;
  confinement: Confinement | null;
}

export interface ProgramAnswer {
  /** An exit code, or why it was ended along with all that it started. */
  end: number | "timeout" | "aborted";
  stdout: string;
  stderr: string;
  /** For ending what it left in the background. */
  process: RunningProcess;
}

/** Keeps both ends of each stream, in bounded memory. Rejects with a `UserError` if the program cannot start. */
export async function runWithInput({ input, timeoutMs, signal, ...command }: ProgramCall): Promise<ProgramAnswer> {
  const output = { stdout: new OutputBuffer(MAX_OUTPUT_BYTES), stderr: new OutputBuffer(MAX_OUTPUT_BYTES) };
  const process = await startProcess({
    ...command,
    stdin: true,
    onOutput: (chunk, stream) => output[stream].append(chunk),
  });
  let cut: "timeout" | "aborted" | undefined;
  const stop = (reason: "timeout" | "aborted"): void => {
    cut ??= reason;
    void process.stop();
  };
  const onAbort = (): void => stop("aborted");
  const timer = setTimeout(() => stop("timeout"), Math.min(timeoutMs, MAX_TIMER_MS));
  signal.addEventListener("abort", onAbort);
  if (signal.aborted) onAbort();
  try {
    process.write(input);
    process.closeInput();
    const exitCode = await process.exited;
    if (cut) await process.stop();
    return { end: cut ?? exitCode, stdout: output.stdout.text(), stderr: output.stderr.text(), process };
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", onAbort);
  }
}
