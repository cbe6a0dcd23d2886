// Linux's calls on pipes, which Node lacks.
import { lazy } from "@codex/protocol";
import { O_CLOEXEC } from "./syscalls.ts";
import { loadKoffi } from "./load-koffi.ts";

const F_SETPIPE_SZ = 1031;
const SPLICE_F_NONBLOCK = 2;
/** The most that Linux gives an ordinary user by default. */
export const WIDE_PIPE_BYTES = 1024 * 1024;

type Call = (...args: (number | Int32Array | null)[]) => number;

/** The descriptors of a pipe's two ends. */
export interface Pipe {
  reader: number;
  writer: number;
}

const libc = lazy((): { pipe2: Call; fcntl: Call; splice: Call } | null => {
  if (process.platform !== "linux") return null;
  try {
    const library = loadKoffi().load(null);
    return {
      pipe2: library.func("int pipe2(void *, int)") as Call,
      fcntl: library.func("int fcntl(int, int, long)") as Call,
      splice: library.func("long splice(int, void *, int, void *, size_t, unsigned int)") as Call,
    };
  } catch {
    // Koffi has no binary for this system.
    return null;
  }
});

/** Loads the calls ahead of their first use. */
export function preparePipes(): void {
  libc();
}

/**
 * Node's "pipes" are sockets, and on Linux a socket cannot be opened by path: `echo > /dev/stderr` fails. This is a real
 * pipe, and one can serve both stdout and stderr, which keeps their order. Null where none can be made.
 */
export function openPipe(): Pipe | null {
  const ends = new Int32Array(2);
  if (libc()?.pipe2(ends, O_CLOEXEC) !== 0) return null;
  const [reader = -1, writer = -1] = ends;
  return { reader, writer };
}

/**
 * A pipe holds 64 KB. A program that writes more at once, as `cat` does, waits for us in the middle of each write, so
 * the two take turns. A wider pipe lets both work at the same time. A user's pipes share one quota, so this can fail,
 * and the pipe then works as before.
 */
export function widenPipe(descriptor: number): boolean {
  return libc()?.fcntl(descriptor, F_SETPIPE_SZ, WIDE_PIPE_BYTES) === WIDE_PIPE_BYTES;
}

/** Moves up to `maxBytes` out of a pipe with no copy and no wait. Returns how many, which is 0 on any failure. */
export function moveBytes(from: number, to: number, maxBytes: number): number {
  return Math.max(libc()?.splice(from, null, to, null, maxBytes, SPLICE_F_NONBLOCK) ?? 0, 0);
}
