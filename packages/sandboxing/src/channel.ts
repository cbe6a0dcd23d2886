import type { ChildProcess } from "node:child_process";

export type StreamName = "stdout" | "stderr";

export type OutputListener = (chunk: Buffer, stream: StreamName) => void;

export interface TerminalSize {
  columns: number;
  rows: number;
}

export type ChildStreams = Pick<ChildProcess, "stdin" | "stdout" | "stderr">;

type Stdio = number | "pipe" | "ignore";

/** A process's standard streams: pipes or a terminal. */
export interface Channel {
  stdio: [Stdio, Stdio, Stdio];
  /** Goes before the arguments of a command that Node spawns. */
  prefix: string[];
  /** Called once the process has its streams. There is a child if Node spawned it. */
  attach(child?: ChildStreams): void;
  write(data: string | Uint8Array): void;
  closeInput(): void;
  resize(size: TerminalSize): void;
  /** Delivers the output that is left and then no more. It does not wait for background processes that hold a stream. */
  finish(): Promise<void>;
}
