// Answers the system calls that the seccomp filter passes to the agent.
//
// The caller can change its memory at any time. So where the sandbox's rules are at stake, the broker never checks what an
// argument points to and then lets the call go on. It reads that once, and carries out the call itself.
import { closeSync, openSync, readSync } from "node:fs";
import { constants } from "node:os";
import {
  AT_FDCWD,
  ints,
  O_CLOEXEC,
  syscall,
  type Syscall,
  SyscallError,
  syscallNumber,
  trySyscall,
  words,
} from "@codex/host";
import { errorCode } from "@codex/protocol";
import type { Helper } from "./helper/helper.ts";
import { METADATA_CALLS, SIGNAL_CALLS, SYSTEM_V_CALLS, WRITE_CALLS } from "./seccomp.ts";

/** Flags for installing a filter. With the second, a signal does not make a call start again. */
export const [NEW_LISTENER, WAIT_KILLABLE] = [1 << 3, 1 << 5];

const IOCTL = { receive: 0xc0502100, send: 0xc0182101, isWaiting: 0x40082102, addFile: 0x40182103 };
const [NOTICE_BYTES, CONTINUE, AT_GIVEN_NUMBER] = [80, 1, 1];
const [POLLIN, MAX_PATH_BYTES] = [1, 4096];
/** A number that no other file of a helper has, since `ppoll` takes it inside a structure. */
const POLLED_FILE = 20;
const ASKED = [
  ...METADATA_CALLS,
  ...SIGNAL_CALLS,
  ...SYSTEM_V_CALLS,
  ...WRITE_CALLS,
  "open",
  "openat",
  "fcntl",
  "socket",
  "connect",
] as const;

/** The call's result, an error's number below zero, or `kernel` to let the kernel carry it out. */
export type Answer = number | "kernel";

export class Call {
  readonly name: (typeof ASKED)[number] | undefined;
  /** The calling thread. */
  readonly pid: number;
  readonly #listener: number;
  readonly #notice: Buffer;

  constructor(listener: number, notice: Buffer) {
    this.#listener = listener;
    this.#notice = notice;
    this.pid = notice.readInt32LE(8);
    this.name = ASKED.find((name: Syscall) => syscallNumber(name) === notice.readInt32LE(16));
  }

  isOneOf(names: readonly Syscall[]): boolean {
    return this.name !== undefined && names.includes(this.name);
  }

  int(index: number): number {
    return this.#notice.readInt32LE(32 + index * 8);
  }

  pointer(index: number): bigint {
    return this.#notice.readBigUInt64LE(32 + index * 8);
  }

  /** Up to `length` bytes from where an argument points. */
  bytes(index: number, length: number): Buffer {
    const memory = openSync(`/proc/${this.pid}/mem`, "r");
    try {
      const bytes = Buffer.alloc(length);
      const count = length > 0 ? readSync(memory, bytes, 0, length, this.pointer(index)) : 0;
      // Otherwise the pid may be another process's by now.
      syscall("ioctl", this.#listener, IOCTL.isWaiting, this.#id);
      return bytes.subarray(0, count);
    } finally {
      closeSync(memory);
    }
  }

  /** A name, as bytes with no final zero. */
  text(index: number): Buffer {
    const bytes = this.bytes(index, MAX_PATH_BYTES);
    if (!bytes.includes(0)) throw new SyscallError("read", constants.errno.ENAMETOOLONG);
    return bytes.subarray(0, bytes.indexOf(0));
  }

  /** The agent's path to the caller's open file, or to its working folder. */
  file(index: number): string {
    return `/proc/${this.pid}/${this.int(index) === AT_FDCWD ? "cwd" : `fd/${this.int(index)}`}`;
  }

  /** The agent's path to what an argument names. It has one character for each byte, since a name need not be UTF-8. */
  path(index: number, start = `/proc/${this.pid}/cwd`): string {
    const name = this.text(index).toString("latin1");
    if (!name.startsWith("/")) return name === "" ? start : `${start}/${name}`;
    const own = /^\/proc\/(?:self|thread-self)(\/.*)|^\/dev(\/fd\/.*)/s.exec(name);
    return `/proc/${this.pid}${own?.[1] ?? own?.[2] ?? `/root${name}`}`;
  }

  /** As `path`, for a folder's descriptor and the name that follows it. */
  pathAt(index: number): string {
    return this.path(index + 1, this.file(index));
  }

  /** Gives the caller a copy of one of our files, in place of its file `replacing` if given. Returns its number there. */
  giveFile(file: number, closesOnExec: boolean, replacing?: number): number {
    const flags = replacing === undefined ? 0 : AT_GIVEN_NUMBER;
    const request = Buffer.concat([this.#id, ints(flags, file, replacing ?? 0, closesOnExec ? O_CLOEXEC : 0)]);
    return syscall("ioctl", this.#listener, IOCTL.addFile, request);
  }

  /** It fails only if the caller has ended. */
  reply(answer: Answer): void {
    const [result, flags] = answer === "kernel" ? [0, CONTINUE] : [answer, 0];
    const response = Buffer.concat([this.#id, words(Math.max(result, 0)), ints(Math.min(result, 0), flags)]);
    trySyscall("ioctl", this.#listener, IOCTL.send, response);
  }

  get #id(): Buffer {
    return this.#notice.subarray(0, 8);
  }
}

/** `helper` does the waiting. Resolves, with both closed, once no process has the filter or the helper has ended. */
export async function serveCalls(
  helper: Helper,
  listener: number,
  answer: (call: Call) => Answer | Promise<Answer>,
): Promise<void> {
  const open = new Set<Promise<void>>();
  try {
    for (;;) {
      const notice = await nextNotice(helper, listener);
      if (notice === "ended") break;
      if (!notice) continue;
      const call = new Call(listener, notice);
      const replied: Promise<void> = Promise.resolve(call)
        .then(answer)
        .catch(asErrorNumber)
        .then((result) => {
          call.reply(result);
          open.delete(replied);
        });
      open.add(replied);
    }
  } catch {
    // The sandbox is closing. With no listener, the calls fail.
  }
  helper.close();
  await Promise.all(open);
  closeSync(listener);
}

async function nextNotice(helper: Helper, listener: number): Promise<Buffer | "ended" | null> {
  const { polled, notice, received } = await helper.run(
    (batch) => {
      const file = batch.receive(listener);
      const [entry, stored] = [batch.store(ints(POLLED_FILE, POLLIN)), batch.store(Buffer.alloc(NOTICE_BYTES))];
      batch.call("dup3", file, POLLED_FILE, 0);
      batch.attempt("ppoll", entry.address, 1, 0, 0);
      return { polled: entry, notice: stored, received: batch.attempt("ioctl", file, IOCTL.receive, stored.address) };
    },
    { isBackground: true },
  );
  if (received.value === 0) return notice.read(NOTICE_BYTES);
  return polled.read(8).readUInt16LE(6) === POLLIN ? null : "ended";
}

function asErrorNumber(error: unknown): number {
  const numbers: Record<string, number> = constants.errno;
  return -(numbers[errorCode(error) ?? ""] ?? constants.errno.EPERM);
}
