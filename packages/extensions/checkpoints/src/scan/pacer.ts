import { setImmediate as nextTurnOfEventLoop } from "node:timers/promises";
import { clockMs } from "@codex/protocol";

const BUSY_MS = 25;
const REPORT = { afterMs: 1000, everyMs: 250 };
const STEPS_PER_LOOK = 32;

export interface Pacing {
  signal?: AbortSignal;
  /** Called only once the work has proved slow, and then at its end with `done` equal to `total`. */
  onProgress?: (done: number, total: number) => void;
}

/** Lets long work on files share the event loop, be interrupted and tell how far it is. */
export class Pacer {
  /** About how many steps there will be. */
  total = 0;
  readonly #pacing: Pacing;
  #done = 0;
  #restedAt = clockMs();
  #reportAt = clockMs() + REPORT.afterMs;
  #hasReported = false;

  constructor(pacing: Pacing = {}) {
    this.#pacing = pacing;
  }

  /** Counts a step. True if it is time to `rest`. */
  step(): boolean {
    return ++this.#done % STEPS_PER_LOOK === 0 && clockMs() - this.#restedAt > BUSY_MS;
  }

  /** Rejects if the work was interrupted. */
  async rest(): Promise<void> {
    if (clockMs() > this.#reportAt) {
      this.#pacing.onProgress?.(this.#done, Math.max(this.total, this.#done + 1));
      this.#reportAt = clockMs() + REPORT.everyMs;
      this.#hasReported = true;
    }
    await nextTurnOfEventLoop();
    this.#pacing.signal?.throwIfAborted();
    this.#restedAt = clockMs();
  }

  finish(): void {
    if (this.#hasReported) this.#pacing.onProgress?.(this.#done, this.#done);
  }
}
