// A read holds a pipe's lock while it copies, so reading all of a flood holds up the command that writes it. Where only
// the end is wanted, the pipe's pages are moved to a relay pipe, and from there the older ones go to /dev/null.
import { openSync, readSync } from "node:fs";
import { moveBytes, openPipe, type Pipe, WIDE_PIPE_BYTES, widenPipe } from "@codex/host";
import { clockMs, lazy } from "@codex/protocol";

/** What `GapListener` promises. */
const BYTES_AFTER_GAP = 128 * 1024;
/** Skimming blocks the process, so it gives way after this long. */
const MAX_SKIM_MS = 4;
/** Lets the pipe fill. Waiting on the pipe itself would have the command wake us at each write. */
const PAUSE_MS = 0.5;
/** Less than this in one pause is no flood. */
const LULL_BYTES = 32 * 1024;
/** A command that has written this much is faster than we are, and a pause would hold it up. */
const NEARLY_FULL_BYTES = 0.75 * WIDE_PIPE_BYTES;

/** All floods share the relay, since a skim leaves it empty. */
const equipment = lazy((): { relay: Pipe; sink: number } | null => {
  try {
    const relay = openPipe();
    return relay && widenPipe(relay.reader) ? { relay, sink: openSync("/dev/null", "w") } : null;
  } catch {
    // No descriptors are left.
    return null;
  }
});

const neverNotified = lazy(() => new Int32Array(new SharedArrayBuffer(4)));

/**
 * Takes what comes through `pipe` for a moment, and returns how many bytes that was. It tells `onGap` of those that it
 * threw away, and then passes the rest to `onChunk` in `buffer`. Where the system lacks the means, it takes nothing.
 */
export function skim(
  pipe: number,
  buffer: Buffer,
  onChunk: (chunk: Buffer) => void,
  onGap: (bytes: number) => void,
): number {
  const means = equipment();
  if (!means) return 0;
  const { relay, sink } = means;
  const deadline = clockMs() + MAX_SKIM_MS;
  let taken = 0;
  let dropped = 0;
  let moved = 0;
  do {
    if (moved < NEARLY_FULL_BYTES) Atomics.wait(neverNotified(), 0, 0, PAUSE_MS);
    moved = moveBytes(pipe, relay.writer, WIDE_PIPE_BYTES);
    taken += moved;
    const surplus = taken - dropped - BYTES_AFTER_GAP;
    if (surplus > 0) dropped += moveBytes(relay.reader, sink, surplus);
  } while (moved >= LULL_BYTES && clockMs() < deadline);

  if (dropped > 0) onGap(dropped);
  for (let left = taken - dropped; left > 0;) {
    const length = readSync(relay.reader, buffer);
    left -= length;
    onChunk(buffer.subarray(0, length));
  }
  return taken;
}
