import { Timeout } from "@codex/protocol";

/** A timer to `refresh()` whenever data arrives. A limit of 0 means none. */
export function idleTimer(limitMs: number, onSilence: () => void): Timeout {
  return new Timeout(onSilence, limitMs || Infinity);
}
