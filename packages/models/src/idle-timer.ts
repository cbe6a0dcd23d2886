/** The longest delay that `setTimeout` takes. A larger one would fire at once. */
const MAX_DELAY_MS = 2 ** 31 - 1;

/** A timer to `refresh()` whenever data arrives. A limit of 0 means none. */
export function idleTimer(limitMs: number, onSilence: () => void): NodeJS.Timeout {
  return setTimeout(onSilence, Math.min(limitMs || MAX_DELAY_MS, MAX_DELAY_MS));
}
