import { lazy } from "@codex/protocol";
import { O_CLOEXEC } from "../linux/syscalls.ts";
import { loadKoffi } from "../linux/load-koffi.ts";

/** The descriptors of a pipe's two ends. */
export interface Pipe {
  reader: number;
  writer: number;
}

const makePipe = lazy((): ((ends: Int32Array) => number) | null => {
  if (process.platform !== "linux" && process.platform !== "darwin") return null;
  try {
    const libc = loadKoffi().load(null);
    // macOS has no `pipe2`, and needs no flag: there Node passes a child only the descriptors that it is asked to.
    if (process.platform === "darwin") return libc.func("int pipe(void *)") as (ends: Int32Array) => number;
    const pipe2 = libc.func("int pipe2(void *, int)") as (ends: Int32Array, flags: number) => number;
    return (ends) => pipe2(ends, O_CLOEXEC);
  } catch {
    // Koffi has no binary for this system.
    return null;
  }
});

/** Loads Koffi ahead of the first `openPipe`. False if no pipe can be made here. */
export function preparePipes(): boolean {
  return makePipe() !== null;
}

/**
 * Node's "pipes" are sockets, and on Linux a socket cannot be opened by path: `echo > /dev/stderr` fails. This is a real
 * pipe, and one can serve both stdout and stderr, which keeps their order. Null where none can be made.
 */
export function openPipe(): Pipe | null {
  const ends = new Int32Array(2);
  if (makePipe()?.(ends) !== 0) return null;
  const [reader = -1, writer = -1] = ends;
  return { reader, writer };
}
