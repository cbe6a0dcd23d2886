/** The longest delay that a timer can hold. With a longer one it fires at once. */
export const MAX_TIMER_MS = 2 ** 31 - 1;

/** For measuring durations. `performance.now()` would load nine of Node's modules to do the same. */
export function clockMs(): number {
  return Number(process.hrtime.bigint()) / 1e6;
}

/** Whole seconds, as the protocol and stored files give times. */
export function toSeconds(ms: number): number {
  return Math.floor(ms / 1000);
}
