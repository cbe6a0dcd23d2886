// System calls for a helper to make, laid out as the memory that it will run.
import { constants } from "node:os";
import { type Syscall, SyscallError, syscallNumber, words } from "@codex/host";
import { BATCH_ADDRESS, builtInStep, CONTROL, FILES, STEP } from "./executable.ts";
import { controlMessage, FIRST_FILE_OFFSET, messageHeader, MSG_CMSG_CLOEXEC } from "./pass-files.ts";

/**
 * A location in the helper's memory. As an argument it passes the value that it holds by then, such as an earlier
 * result.
 */
export class Cell {
  readonly address: number;
  readonly #batch: Batch;

  constructor(batch: Batch, address: number) {
    this.#batch = batch;
    this.address = address;
  }

  /** The cell's value after the batch has run. */
  get value(): number {
    return this.read(4).readInt32LE();
  }

  read(length: number): Buffer {
    return this.#batch.read(this.address, length);
  }
}

/** A string or a buffer is copied to the helper, and its address is passed. */
export type Argument = number | string | Buffer | Cell;

/** A file that a helper hands to the agent, which then has to close it. */
export interface SentFile {
  descriptor: number;
  /** False if the batch ended before it got that far. */
  wasSent(): boolean;
}

interface Step {
  name: Syscall;
  address: number;
  result: Cell;
  mayFail: boolean;
}

const MAX_RECEIVED_FILES = 8;
const F_DUPFD_CLOEXEC = 1030;
const NO_LIMIT = 0x7fffffff;

/**
 * The calls run in order, and the first that fails ends the batch. Every file that the batch opened or received is closed
 * at its end, so a helper holds nothing from one batch to the next.
 */
export class Batch {
  /** The agent's descriptors that are sent with the batch. */
  readonly files: number[] = [];
  readonly sent: SentFile[] = [];
  #memory: Buffer = Buffer.alloc(2048);
  #length = 0;
  #steps: Step[] = [];
  #received: Cell | undefined;
  readonly #constants = new Map<number, number>();

  call(name: Syscall, ...args: Argument[]): Cell {
    return this.#add(name, args, false).result;
  }

  /** Adds a call whose failure gives a negative result and does not end the batch. */
  attempt(name: Syscall, ...args: Argument[]): Cell {
    return this.#add(name, args, true).result;
  }

  /** Makes every call that `build` adds an attempt. */
  attemptAll(build: () => void): void {
    this.#steps.push(...this.#collect(build).map((step) => ({ ...step, mayFail: true })));
  }

  /** Copies bytes to the helper, for a structure that others point to or that a call fills. */
  store(data: Buffer | string): Cell {
    const bytes = typeof data === "string" ? Buffer.from(`${data}\0`) : data;
    const offset = this.#length;
    this.#length += Math.ceil(bytes.length / 8) * 8;
    if (this.#length > this.#memory.length) this.#memory = Buffer.concat([this.#memory], this.#length * 2);
    bytes.copy(this.#memory, offset);
    return new Cell(this, BATCH_ADDRESS + offset);
  }

  /** A list of strings, as `execve` takes it. */
  strings(list: string[]): Buffer {
    let next = this.store(list.join("\0")).address;
    const addresses = list.map((text) => {
      const address = next;
      next += Buffer.byteLength(text) + 1;
      return address;
    });
    return Buffer.from(new BigInt64Array([...addresses, 0].map(BigInt)).buffer);
  }

  /** Gives the helper a copy of one of the agent's open files. */
  receive(descriptor: number): Cell {
    if (this.files.length === MAX_RECEIVED_FILES) throw new Error("A batch was given too many files.");
    this.#received ??= this.store(controlMessage(Array.from({ length: MAX_RECEIVED_FILES }, () => -1)));
    return new Cell(this, this.#received.address + FIRST_FILE_OFFSET + (this.files.push(descriptor) - 1) * 4);
  }

  /** Gives the agent a copy of one of the helper's open files. */
  send(file: Cell): SentFile {
    const control = controlMessage([-1]);
    const stored = this.store(control);
    // A result can be put anywhere, so this is how the file's number gets into the message.
    const copy = this.#add("fcntl", [file, F_DUPFD_CLOEXEC, 0], false);
    this.#set(copy.address + STEP.result, stored.address + FIRST_FILE_OFFSET);
    const bytes = this.call("sendmsg", FILES, this.#header(stored, control.length), 0);
    const sent = { descriptor: -1, wasSent: () => bytes.value > 0 };
    this.sent.push(sent);
    return sent;
  }

  /**
   * Starts a process that makes the calls of `child`, and gives its pid. If they all succeed, the process goes on as a
   * helper. If one fails, it makes those of `onFailure` and exits.
   */
  fork(child: () => void, onFailure: () => void = () => {}): Cell {
    const exit = builtInStep("exit");
    const failure = this.#link(this.#collect(onFailure), exit, exit);
    const start = this.#link(this.#collect(child), builtInStep("showPid"), failure);
    const step = this.#add("clone", [constants.signals.SIGCHLD], false);
    this.#set(step.address + STEP.ifZero, start);
    return step.result;
  }

  /** Closes every file but the standard streams and the helper's two sockets. */
  closeFiles(): void {
    this.call("close_range", FILES + 1, NO_LIMIT, 0);
  }

  /** What to send to the helper. It answers with the same memory, `replyBytes` long, for `settle`. */
  encode(): { request: Buffer; replyBytes: number } {
    const received = this.#received;
    const opening = this.#collect(() => {
      const length = FIRST_FILE_OFFSET + MAX_RECEIVED_FILES * 4;
      if (received) this.call("recvmsg", FILES, this.#header(received, length), MSG_CMSG_CLOEXEC);
    });
    this.#steps.unshift(...opening);
    const length = this.store(words(0));
    const closing = this.#collect(() => {
      this.closeFiles();
      this.call("write", CONTROL, BATCH_ADDRESS, length);
    });
    const end = this.#link(closing, builtInStep("readLength"), builtInStep("exit"));
    const entry = this.#link(this.#steps, end, end);
    this.#set(length.address, this.#length);
    const request = Buffer.concat([words(this.#length), this.#memory.subarray(0, this.#length), words(entry)]);
    return { request, replyBytes: this.#length };
  }

  /** Takes the helper's answer. Gives the error of the call that ended the batch, if one did. */
  settle(reply: Buffer): SyscallError | null {
    this.#memory = reply;
    const failed = this.#steps.find(({ mayFail, result }) => !mayFail && result.value < 0);
    return failed ? new SyscallError(failed.name, -failed.result.value) : null;
  }

  read(address: number, length: number): Buffer {
    return this.#memory.subarray(address - BATCH_ADDRESS, address - BATCH_ADDRESS + length);
  }

  #add(name: Syscall, args: Argument[], mayFail: boolean): Step {
    const addresses = Array.from({ length: 6 }, (_, index) => this.#holding(args[index] ?? 0));
    const result = this.store(words(0));
    const { address } = this.store(words(syscallNumber(name) ?? -1, ...addresses, result.address, 0, 0, 0));
    const step = { name, address, result, mayFail };
    this.#steps.push(step);
    return step;
  }

  /** The address that the helper reads an argument from. */
  #holding(arg: Argument): number {
    if (arg instanceof Cell) return arg.address;
    const value = typeof arg === "number" ? arg : this.store(arg).address;
    const address = this.#constants.get(value) ?? this.store(words(value)).address;
    this.#constants.set(value, address);
    return address;
  }

  #header(control: Cell, controlBytes: number): Buffer {
    const vector = this.store(words(this.store(words(0)).address, 1));
    return messageHeader(vector.address, control.address, controlBytes);
  }

  #collect(build: () => void): Step[] {
    const outer = this.#steps;
    const inner: Step[] = (this.#steps = []);
    build();
    this.#steps = outer;
    return inner;
  }

  /** Chains the steps, and gives the address to start at. */
  #link(steps: Step[], onSuccess: number, onFailure: number): number {
    for (const [index, { name, address, mayFail }] of steps.entries()) {
      const next = steps[index + 1]?.address ?? onSuccess;
      this.#set(address + STEP.ifPositive, next);
      if (name !== "clone") this.#set(address + STEP.ifZero, next);
      this.#set(address + STEP.ifNegative, mayFail ? next : onFailure);
    }
    return steps[0]?.address ?? onSuccess;
  }

  /** For addresses and lengths, which fit in the low half of their field. */
  #set(address: number, value: number): void {
    this.#memory.writeUInt32LE(value, address - BATCH_ADDRESS);
  }
}
