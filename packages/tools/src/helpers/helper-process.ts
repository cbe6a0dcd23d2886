import { PassThrough, Writable } from "node:stream";
import { UserError } from "@codex/protocol";
import { networkVariables, type ProcessOptions, type RunningProcess, startProcess } from "@codex/sandboxing";
import { OutputBuffer } from "../output-buffer.ts";
import { ToolError } from "../tool.ts";

const MAX_LOG_BYTES = 1500;

/** The two directions of a conversation with another program. */
export interface Link {
  readonly incoming: NodeJS.ReadableStream;
  readonly outgoing: NodeJS.WritableStream;
  /** Resolves when the other side is gone, with a phrase to put after its name, such as "exited with code 1". */
  readonly ended: Promise<string>;
  stop(): Promise<void>;
}

/** Starts a program that speaks a protocol on its standard streams. Throws a `ToolError` if it cannot. */
export async function startHelper(
  options: Pick<ProcessOptions, "argv" | "cwd" | "env" | "confinement" | "onNotice">,
): Promise<Link> {
  const incoming = new PassThrough();
  const log = new OutputBuffer(MAX_LOG_BYTES);
  const child: RunningProcess = await startProcess({
    ...options,
    env: { ...options.env, ...networkVariables(options.confinement), PWD: options.cwd },
    stdin: true,
    onOutput: (chunk, stream) => (stream === "stdout" ? incoming.write(chunk) : log.append(chunk)),
  }).catch((error: unknown) => {
    throw error instanceof UserError ? new ToolError(error.message) : error;
  });
  const outgoing = new Writable({
    write(chunk: Buffer, _encoding, done) {
      child.write(chunk);
      done();
    },
  });
  const ended = child.exited.then((code) => {
    const lastWords = log.text().trim();
    return `exited with code ${code}${lastWords ? `: ${lastWords}` : "."}`;
  });
  return { incoming, outgoing, ended, stop: () => child.stop() };
}
