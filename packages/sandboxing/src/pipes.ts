import { closeSync } from "node:fs";
import { Socket } from "node:net";
import type { Writable } from "node:stream";
import { openPipe } from "@codex/host";
import type { Channel, ChildStreams, OutputListener, StreamName } from "./channel.ts";

/** How long output may trail the exit, as that of `> >(tee log)` does, when a stream stays open. */
const TRAILING_OUTPUT_MS = 50;

export class Pipes implements Channel {
  readonly stdio: Channel["stdio"];
  readonly prefix = [];
  readonly #readers = new Set<Socket>();
  /** The process's ends of the pipes. */
  #childEnds: number[] = [];
  #listener: OutputListener | null;
  #onAllClosed: (() => void) | null = null;
  #input: Writable | null = null;

  constructor(listener: OutputListener, options: { stdin: boolean; mergeOutput: boolean }) {
    this.#listener = listener;
    const stdout = this.#open("stdout");
    this.stdio = [
      options.stdin ? this.#openInput() : "ignore",
      stdout,
      options.mergeOutput ? stdout : this.#open("stderr"),
    ];
  }

  attach(child?: ChildStreams): void {
    this.#input ??= child?.stdin ?? null;
    this.#closeChildEnds();
    // A command need not read its input.
    this.#input?.on("error", () => {});
    for (const stream of ["stdout", "stderr"] as const) {
      const socket = child?.[stream];
      if (socket instanceof Socket) this.#watch(socket, stream);
    }
  }

  write(data: string | Uint8Array): void {
    this.#input?.write(data);
  }

  closeInput(): void {
    this.#input?.end();
  }

  resize(): void {
    throw new Error("Only a process with a terminal can be resized.");
  }

  async finish(): Promise<void> {
    this.#closeChildEnds();
    if (this.#readers.size > 0) {
      await new Promise<void>((done) => {
        // The immediate lets pending reads happen first, however late the timer fires.
        const timer = setTimeout(() => setImmediate(done), TRAILING_OUTPUT_MS);
        this.#onAllClosed = () => {
          clearTimeout(timer);
          done();
        };
      });
    }
    this.#input?.destroy();
    this.#listener = null;
    // Closing them would kill a background process with SIGPIPE at its next write.
    for (const reader of this.#readers) reader.unref();
  }

  #openInput(): number | "pipe" {
    const pipe = openPipe();
    if (!pipe) return "pipe";
    this.#childEnds.push(pipe.reader);
    this.#input = new Socket({ fd: pipe.writer, readable: false, writable: true });
    return pipe.reader;
  }

  #open(stream: StreamName): number | "pipe" {
    const pipe = openPipe();
    if (!pipe) return "pipe";
    this.#childEnds.push(pipe.writer);
    this.#watch(new Socket({ fd: pipe.reader, writable: false }), stream);
    return pipe.writer;
  }

  #watch(reader: Socket, stream: StreamName): void {
    this.#readers.add(reader);
    reader.on("data", (chunk: Buffer) => this.#listener?.(chunk, stream));
    // A failed read ends the output early; `close` follows.
    reader.on("error", () => {});
    reader.on("close", () => {
      this.#readers.delete(reader);
      if (this.#readers.size === 0) this.#onAllClosed?.();
    });
  }

  #closeChildEnds(): void {
    for (const end of this.#childEnds) closeSync(end);
    this.#childEnds = [];
  }
}
