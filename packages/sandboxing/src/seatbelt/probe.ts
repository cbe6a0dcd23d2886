import { execFile } from "node:child_process";
import { errorMessage } from "@codex/protocol";

const TIMEOUT_MS = 10_000;

export interface ProbeResult {
  stdout: string;
  /** Null if it succeeded. Otherwise what it wrote to stderr, or else how it ended. */
  failure: string | null;
}

/** Runs a back end's program on trial, with nothing of the user's folder or variables. Never rejects. */
export function runProbe(program: string, args: string[]): Promise<ProbeResult> {
  const trial = new Promise<ProbeResult>((settle) => {
    execFile(program, args, { cwd: "/", env: {}, timeout: TIMEOUT_MS }, (error, stdout, stderr) => {
      settle({ stdout, failure: error && (stderr.trim() || `it ended with ${error.code ?? error.signal}`) });
    });
  });
  return trial.catch((error: unknown) => ({ stdout: "", failure: errorMessage(error) }));
}
