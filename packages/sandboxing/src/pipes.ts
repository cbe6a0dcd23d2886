import type { ChildProcess } from "node:child_process";
import { closeSync } from "node:fs";
import { type ConnectOpts, Socket, type SocketConstructorOpts } from "node:net";
import { lazy } from "@codex/protocol";
import type { Channel, OutputListener, StreamName } from "./channel.ts";
import { type Fifo, openFifo } from "./fifo.ts";
import { widenPipe } from "./widen-pipe.ts";

/** How long output may trail the exit, as that of `> >(tee log)` does, when a stream stays open. */
const TRAILING_OUTPUT_MS = 50;
/** A stream that has carried this much is a flood, and gets a wider pipe. */
const FLOOD_BYTES = 4 * 1024 * 1024;

/** All reads share it, so a flood of output allocates nothing. */
const readBuffer = lazy(() => Buffer.allocUnsafeSlow(256 * 1024));

export class Pipes implements Channel {
  readonly stdio: Channel["stdio"];
  readonly prefix = [];
  readonly #readers = new Set<Socket>();
  #writers: number[] = [];
  #listener: OutputListener | null;
  #onAllClosed: (() => void) | null = null;
  #child: ChildProcess | null = null;

  constructor(listener: OutputListener, options: { stdin: boolean; mergeOutput: boolean }) {
    this.#listener = listener;
    const stdout = this.#open("stdout");
    this.stdio = [options.stdin ? "pipe" : "ignore", stdout, options.mergeOutput ? stdout : this.#open("stderr")];
  }

  attach(child: ChildProcess): void {
    this.#child = child;
    this.#closeWriters();
    // A command need not read its input.
    child.stdin?.on("error", () => {});
    for (const stream of ["stdout", "stderr"] as const) {
      const socket = child[stream];
      if (socket instanceof Socket) this.#watch(socket.on("data", (chunk: Buffer) => this.#listener?.(chunk, stream)));
    }
  }

  write(data: string | Uint8Array): void {
    this.#child?.stdin?.write(data);
  }

  closeInput(): void {
    this.#child?.stdin?.end();
  }

  resize(): void {
    throw new Error("Only a process with a terminal can be resized.");
  }

  async finish(): Promise<void> {
    this.#closeWriters();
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
    this.#listener = null;
    // Closing them would kill a background process with SIGPIPE at its next write.
    for (const reader of this.#readers) reader.unref();
  }

  #open(stream: StreamName): number | "pipe" {
    const fifo = openFifo();
    if (!fifo) return "pipe";
    this.#writers.push(fifo.writer);
    this.#watch(this.#read(fifo, stream));
    return fifo.writer;
  }

  #read(fifo: Fifo, stream: StreamName): Socket {
    const buffer = readBuffer();
    let total = 0;
    const callback = (length: number): boolean => {
      if (total < FLOOD_BYTES && total + length >= FLOOD_BYTES) widenPipe(fifo.reader);
      total += length;
      this.#listener?.(buffer.subarray(0, length), stream);
      return true;
    };
    const options: SocketConstructorOpts & ConnectOpts = {
      fd: fifo.reader,
      writable: false,
      onread: { buffer, callback },
    };
    return new Socket(options).resume().on("close", (failed) => {
      if (!failed) fifo.recycle();
    });
  }

  #watch(reader: Socket): void {
    this.#readers.add(reader);
    // A failed read ends the output early; `close` follows.
    reader.on("error", () => {});
    reader.on("close", () => {
      this.#readers.delete(reader);
      if (this.#readers.size === 0) this.#onAllClosed?.();
    });
  }

  #closeWriters(): void {
    for (const writer of this.#writers) closeSync(writer);
    this.#writers = [];
  }
}
