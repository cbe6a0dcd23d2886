import { MAX_TIMER_MS } from "@codex/protocol";

/** A timer to `refresh()` whenever data arrives. A limit of 0 means none. */
export function idleTimer(limitMs: number, onSilence: () => void): NodeJS.Timeout {
  return setTimeout(onSilence, Math.min(limitMs || MAX_TIMER_MS, MAX_TIMER_MS));
}
