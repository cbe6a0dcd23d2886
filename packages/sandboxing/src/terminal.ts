// Only node-pty's native calls are used. Its own `spawn` drops the end of the output when a process exits, cannot pass
// a file to the child, and lets every later child inherit the terminal's master side.
import { closeSync, constants, openSync, readSync, writeSync } from "node:fs";
import { createRequire } from "node:module";
import { ReadStream } from "node:tty";
import { errorCode, errorMessage, lazy, tryOr, UserError } from "@codex/protocol";
import type { TerminalFiles } from "./backend.ts";
import type { Channel, OutputListener, TerminalSize } from "./channel.ts";

interface NativePty {
  open(columns: number, rows: number): { master: number; slave: number; pty: string };
  resize(master: number, columns: number, rows: number): void;
}

/** The first terminal that a session's leader opens becomes the session's controlling terminal. */
const TAKE_TERMINAL = 'exec <>"$0" >&0 2>&0 && exec "$@"';
const END_OF_INPUT = "\x04";
const WRITE_RETRY_MS = 10;
/** More than a terminal buffers, yet a bound if a background process keeps writing. */
const MAX_FINAL_READS = 256;

const native = lazy((): NativePty => {
  try {
    const loader = createRequire(import.meta.url)("@lydell/node-pty/requireBinary.js") as {
      requireBinary(file: string): NativePty;
    };
    return loader.requireBinary("pty.node");
  } catch (error) {
    const [cause] = errorMessage(error).split("\n");
    throw new UserError(`Commands cannot have a terminal (${cause}). Install codex again, with optional dependencies.`);
  }
});

const openMasters = new Set<number>();

/** Descriptors that a child would inherit, and through which it could type into another command's terminal. */
export function terminalDescriptors(): ReadonlySet<number> {
  return openMasters;
}

function openTerminal({ columns, rows }: TerminalSize): TerminalFiles & { name: string } {
  const { master, slave, pty } = native().open(columns, rows);
  // Unlike node-pty's descriptor, one that Node opens is not inherited.
  const reopened = openSync(pty, constants.O_RDWR | constants.O_NOCTTY);
  closeSync(slave);
  return { master, slave: reopened, name: pty };
}

export class Terminal implements Channel {
  readonly stdio: Channel["stdio"];
  readonly prefix: string[];
  readonly #listener: OutputListener;
  readonly #master: number;
  /** Held to the end: once no one has this side open, reading the other can fail before all output is read. */
  readonly #slave: number;
  readonly #reader: ReadStream;
  #unsent = Buffer.alloc(0);
  #retry: NodeJS.Timeout | undefined;
  #open = true;

  /** Takes over `files` if a sandbox has made the terminal. */
  constructor(listener: OutputListener, size: TerminalSize, files?: TerminalFiles | null) {
    const { master, slave, name } = files ? { ...files, name: null } : openTerminal(size);
    if (files) native().resize(master, size.columns, size.rows);
    this.stdio = [slave, slave, slave];
    this.prefix = name ? ["/bin/sh", "-c", TAKE_TERMINAL, name] : [];
    this.#listener = listener;
    this.#master = master;
    this.#slave = slave;
    openMasters.add(master);
    this.#reader = new ReadStream(master);
    this.#reader.on("data", (chunk: Buffer) => listener(chunk, "stdout"));
    this.#reader.on("error", () => this.#close());
  }

  attach(): void {
    // Both ends stay open until the finish.
  }

  write(data: string | Uint8Array): void {
    this.#unsent = Buffer.concat([this.#unsent, Buffer.from(data)]);
    this.#flush();
  }

  closeInput(): void {
    this.write(END_OF_INPUT);
  }

  resize({ columns, rows }: TerminalSize): void {
    if (this.#open) native().resize(this.#master, columns, rows);
  }

  async finish(): Promise<void> {
    const buffer = Buffer.allocUnsafe(16 * 1024);
    for (let reads = 0; this.#open && reads < MAX_FINAL_READS; reads++) {
      const length = this.#readWhatIsThere(buffer);
      if (length === 0) break;
      this.#listener(buffer.subarray(0, length), "stdout");
    }
    this.#close();
  }

  #readWhatIsThere(buffer: Buffer): number {
    return tryOr(() => readSync(this.#master, buffer), 0);
  }

  /** Writing through the stream would block the whole program while the command is not reading. */
  #flush(): void {
    clearTimeout(this.#retry);
    try {
      while (this.#open && this.#unsent.length > 0) {
        this.#unsent = this.#unsent.subarray(writeSync(this.#master, this.#unsent));
      }
    } catch (error) {
      if (errorCode(error) === "EAGAIN") this.#retry = setTimeout(() => this.#flush(), WRITE_RETRY_MS);
    }
  }

  #close(): void {
    if (!this.#open) return;
    this.#open = false;
    clearTimeout(this.#retry);
    this.#reader.destroy();
    closeSync(this.#slave);
    openMasters.delete(this.#master);
  }
}
