// Linux's calls on pipes, which Node lacks. They are loaded only for floods.
import { lazy } from "@codex/protocol";
import { loadKoffi } from "./load-koffi.ts";

const F_SETPIPE_SZ = 1031;
const SPLICE_F_NONBLOCK = 2;
/** The most that Linux gives an ordinary user by default. */
export const WIDE_PIPE_BYTES = 1024 * 1024;

type Call = (...args: (number | null)[]) => number;

const libc = lazy((): { fcntl: Call; splice: Call } | null => {
  try {
    const library = loadKoffi().load(null);
    return {
      fcntl: library.func("int fcntl(int, int, long)") as Call,
      splice: library.func("long splice(int, void *, int, void *, size_t, unsigned int)") as Call,
    };
  } catch {
    // Koffi has no binary for this system.
    return null;
  }
});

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
