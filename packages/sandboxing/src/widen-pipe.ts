// A pipe holds 64 KB. A program that writes more at once, as `cat` does, waits for us in the middle of each write, so
// the two take turns. A wider pipe lets both work at the same time.
import { createRequire } from "node:module";
import { lazy } from "@codex/protocol";
import type koffi from "koffi";

const F_SETPIPE_SZ = 1031;
/** The most that Linux gives an ordinary user by default. */
const WIDE_BYTES = 1024 * 1024;

const fcntl = lazy(() => {
  const library = (createRequire(import.meta.url)("koffi") as typeof koffi).load(null);
  return library.func("int fcntl(int, int, long)");
});

/**
 * Linux only. The first call takes about 10 ms, and a user's pipes share one quota, so keep it for floods. A pipe that
 * cannot be widened works as before.
 */
export function widenPipe(descriptor: number): void {
  try {
    fcntl()(descriptor, F_SETPIPE_SZ, WIDE_BYTES);
  } catch {
    // Koffi has no binary for this system.
  }
}
