import type { ChildProcess } from "node:child_process";
import { closeSync } from "node:fs";
import { Socket } from "node:net";
import type { Writable } from "node:stream";
import { openPipe } from "@codex/host";
import type { Channel, GapListener, OutputListener, StreamName } from "./channel.ts";
import { readPipe } from "./read-pipe.ts";

/** How long output may trail the exit, as that of `> >(tee log)` does, when a stream stays open. */
const TRAILING_OUTPUT_MS = 50;

export class Pipes implements Channel {
  readonly stdio: Channel["stdio"];
  readonly prefix = [];
  readonly #readers = new Set<Socket>();
  /** The process's ends of the pipes. */
  #farEnds: number[] = [];
  #listener: OutputListener | null;
  #onGap: GapListener | undefined;
  #onAllClosed: (() => void) | null = null;
  #input: Writable | null = null;

  constructor(listener: OutputListener, options: { stdin: boolean; mergeOutput: boolean; onGap?: GapListener }) {
    this.#listener = listener;
    this.#onGap = options.onGap;
    const stdout = this.#open("stdout");
    this.stdio = [
      options.stdin ? this.#openInput() : "ignore",
      stdout,
      options.mergeOutput ? stdout : this.#open("stderr"),
    ];
  }

  attach(child?: ChildProcess): void {
    this.#input ??= child?.stdin ?? null;
    this.#closeFarEnds();
    // A command need not read its input.
    this.#input?.on("error", () => {});
    for (const stream of ["stdout", "stderr"] as const) {
      const socket = child?.[stream];
      if (socket instanceof Socket) this.#watch(socket.on("data", (chunk: Buffer) => this.#listener?.(chunk, stream)));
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
    this.#closeFarEnds();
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
    this.#onGap = undefined;
    // Closing them would kill a background process with SIGPIPE at its next write.
    for (const reader of this.#readers) reader.unref();
  }

  #openInput(): number | "pipe" {
    const pipe = openPipe();
    if (!pipe) return "pipe";
    this.#farEnds.push(pipe.reader);
    this.#input = new Socket({ fd: pipe.writer, readable: false, writable: true });
    return pipe.reader;
  }

  #open(stream: StreamName): number | "pipe" {
    const pipe = openPipe();
    if (!pipe) return "pipe";
    this.#farEnds.push(pipe.writer);
    const onChunk = (chunk: Buffer): void => this.#listener?.(chunk, stream);
    const onGap = (bytes: number): void => this.#onGap?.(bytes, stream);
    this.#watch(readPipe(pipe.reader, onChunk, this.#onGap && onGap));
    return pipe.writer;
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

  #closeFarEnds(): void {
    for (const end of this.#farEnds) closeSync(end);
    this.#farEnds = [];
  }
}
