import { closeSync, constants, fstatSync, ftruncateSync, mkdirSync, readSync, writeSync } from "node:fs";
import { dirname } from "node:path";
import { openRegularFile } from "@codex/host";
import { fileErrorReason } from "@codex/protocol";
import type { RolloutRecord } from "./lines.ts";

const NEWLINE = Buffer.from("\n");

/** On a full disk, truncates the part that was written, which would later read as a damaged line. */
function appendWhole(descriptor: number, bytes: Buffer): void {
  let written = 0;
  try {
    while (written < bytes.length) written += writeSync(descriptor, bytes, written);
  } catch (error) {
    if (written > 0) ftruncateSync(descriptor, fstatSync(descriptor).size - written);
    throw error;
  }
}

/**
 * Appends records to a rollout. A record has reached the operating system when `append` returns, so it survives a
 * killed process. It never throws: records that cannot be written are kept, and written in order when writing works
 * again.
 */
export class RolloutWriter {
  readonly path: string;
  readonly #warn: (message: string) => void;
  #nextOrdinal: number | null;
  #descriptor: number | null = null;
  #unwritten: Buffer[] = [];
  #failing = false;

  /** `nextOrdinal` is null for a file whose lines are not numbered. */
  constructor(path: string, nextOrdinal: number | null, warn: (message: string) => void) {
    this.path = path;
    this.#nextOrdinal = nextOrdinal;
    this.#warn = warn;
  }

  append({ type, payload, timestamp = new Date().toISOString() }: RolloutRecord): void {
    const ordinal = this.#nextOrdinal === null ? undefined : this.#nextOrdinal++;
    this.#unwritten.push(Buffer.from(`${JSON.stringify({ timestamp, ordinal, type, payload })}\n`));
    this.#flush();
  }

  close(): void {
    this.#flush();
    if (this.#failing) this.#warn(`The end of this thread was not saved to ${this.path}.`);
    if (this.#descriptor !== null) closeSync(this.#descriptor);
    this.#descriptor = null;
  }

  #flush(): void {
    if (this.#unwritten.length === 0) return;
    try {
      this.#descriptor ??= this.#open();
      for (let bytes = this.#unwritten[0]; bytes; bytes = this.#unwritten[0]) {
        appendWhole(this.#descriptor, bytes);
        this.#unwritten.shift();
      }
      this.#failing = false;
    } catch (error) {
      const firstFailure = !this.#failing;
      this.#failing = true;
      if (firstFailure)
        this.#warn(
          `Cannot save the thread to ${this.path}: ${fileErrorReason(error)}. It is saved if that is put right while the thread is open.`,
        );
    }
  }

  #open(): number {
    mkdirSync(dirname(this.path), { recursive: true, mode: 0o700 });
    const descriptor = openRegularFile(this.path, constants.O_RDWR | constants.O_APPEND | constants.O_CREAT);
    const { size } = fstatSync(descriptor);
    const last = Buffer.from(NEWLINE);
    if (size > 0) readSync(descriptor, last, 0, 1, size - 1);
    // A crash may have left half a record. The next one starts on a line of its own.
    if (!last.equals(NEWLINE)) this.#unwritten.unshift(NEWLINE);
    return descriptor;
  }
}
