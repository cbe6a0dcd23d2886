// Time limits for commands, hooks, servers and streams. They count only the time during which this process ran, since
// it cannot read an answer while it is suspended.
import { clockMs } from "./time.ts";

/** While a limit is pending the clock is read this often, so a much longer gap between readings is a suspension. */
const TICK_MS = 250;

const pending = new Set<Timeout>();
let lastReadingMs = 0;
let suspendedMs = 0;

/** As `clockMs`, but it stands still during a suspension that begins while a `Timeout` is pending. */
export function awakeMs(): number {
  const now = clockMs();
  const gap = now - lastReadingMs;
  if (pending.size > 0 && gap > 2 * TICK_MS) suspendedMs += gap - TICK_MS;
  lastReadingMs = now;
  return now - suspendedMs;
}

/** As `setTimeout`, on the clock of `awakeMs`. The limit may be of any size, and `Infinity` never runs out. */
export class Timeout {
  readonly #onTimeout: () => void;
  readonly #limitMs: number;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #dueMs = 0;
  #isCleared = false;
  #keepsProcessAlive = true;

  constructor(onTimeout: () => void, limitMs: number) {
    this.#onTimeout = onTimeout;
    this.#limitMs = limitMs;
    this.refresh();
  }

  /** Starts the count anew, also after the time has run out. It is cheap enough for each chunk of a stream. */
  refresh(): void {
    if (this.#isCleared) return;
    this.#dueMs = awakeMs() + this.#limitMs;
    if (pending.has(this)) return;
    pending.add(this);
    this.#wait(this.#limitMs, true);
  }

  clear(): void {
    this.#isCleared = true;
    this.#stop();
  }

  unref(): this {
    this.#keepsProcessAlive = false;
    this.#timer?.unref();
    return this;
  }

  #wait(ms: number, mayExtend: boolean): void {
    const delayMs = Math.min(ms, TICK_MS);
    const expectedMs = clockMs() + delayMs;
    this.#timer = setTimeout(() => this.#check(mayExtend && clockMs() - expectedMs > TICK_MS), delayMs);
    if (!this.#keepsProcessAlive) this.#timer.unref();
  }

  #check(wasHeldUp: boolean): void {
    const leftMs = this.#dueMs - awakeMs();
    // After a suspension Node runs timers first, and only then reads what has arrived meanwhile.
    if (wasHeldUp) return this.#wait(TICK_MS, leftMs > TICK_MS);
    if (leftMs >= 1) return this.#wait(leftMs, true);
    this.#stop();
    this.#onTimeout();
  }

  #stop(): void {
    clearTimeout(this.#timer);
    awakeMs();
    pending.delete(this);
  }
}

/** As `AbortSignal.timeout`, on the clock of `awakeMs`. */
export function timeoutSignal(limitMs: number): AbortSignal {
  const aborter = new AbortController();
  new Timeout(() => aborter.abort(new DOMException("It timed out.", "TimeoutError")), limitMs).unref();
  return aborter.signal;
}
