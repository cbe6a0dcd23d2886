import { fileErrorReason, LineSplitter, parseJson, UserError } from "@codex/protocol";
import type { OpenTransport } from "./transport.ts";
import { MAX_RESPONSE_BYTES, serialised } from "./wire.ts";

export interface SpawnOptions {
  command: string;
  /** All of them, `app-server` included. */
  args: string[];
  cwd?: string;
  env?: NodeJS.ProcessEnv;
}

const EXIT_TIMEOUT_MS = 10_000;
const KEPT_STDERR = 2000;

/** A server in a child process, spoken to on its standard input and output. */
export function spawned({ command, args, cwd, env }: SpawnOptions): OpenTransport {
  return async (events) => {
    const { spawn } = await import("node:child_process");
    const child = spawn(command, args, { cwd, env });
    await new Promise((resolve, reject) => {
      child.on("spawn", resolve);
      child.on("error", (error) => reject(new UserError(`Cannot start ${command}: ${fileErrorReason(error)}.`)));
    });
    let stderr = "";
    const tooLong = (): void => {
      events.lost("The app-server sent a message that is too large to read.");
      child.stdin.end();
    };
    const lines = new LineSplitter({ line: (text) => events.message(parseJson(text)), tooLong }, MAX_RESPONSE_BYTES);
    child.stdout.on("data", (chunk: Buffer) => lines.push(chunk));
    child.stderr.setEncoding("utf8").on("data", (text: string) => (stderr = (stderr + text).slice(-KEPT_STDERR)));
    // The end of the process follows, and says more.
    child.stdin.on("error", () => {});
    const ended = new Promise<void>((resolve) => {
      child.on("close", (status, signal) => {
        events.lost(`The app-server has ended (${signal ?? `status ${status}`}). ${stderr}`.trim());
        resolve();
      });
    });
    return {
      inProcess: false,
      send: (message) => void child.stdin.write(`${serialised(message)}\n`),
      async close() {
        const timer = setTimeout(() => child.kill("SIGKILL"), EXIT_TIMEOUT_MS);
        child.stdin.end();
        await ended;
        clearTimeout(timer);
      },
    };
  };
}
