import { lazy } from "@codex/protocol";
import { O_CLOEXEC } from "./syscalls.ts";
import { loadKoffi } from "./load-koffi.ts";

/** The descriptors of a pipe's two ends. */
export interface Pipe {
  reader: number;
  writer: number;
}

const pipe2 = lazy(() => {
  if (process.platform !== "linux") return null;
  try {
    return loadKoffi().load(null).func("int pipe2(void *, int)") as (ends: Int32Array, flags: number) => number;
  } catch {
    // Koffi has no binary for this system.
    return null;
  }
});

/** Loads Koffi ahead of the first `openPipe`. */
export function preparePipes(): void {
  pipe2();
}

/**
 * Node's "pipes" are sockets, and on Linux a socket cannot be opened by path: `echo > /dev/stderr` fails. This is a real
 * pipe, and one can serve both stdout and stderr, which keeps their order. Null where none can be made.
 */
export function openPipe(): Pipe | null {
  const ends = new Int32Array(2);
  if (pipe2()?.(ends, O_CLOEXEC) !== 0) return null;
  const [reader = -1, writer = -1] = ends;
  return { reader, writer };
}
