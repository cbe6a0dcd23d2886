import { setTimeout as sleep } from "node:timers/promises";
import { clockMs } from "@codex/protocol";

const FIRST_PAUSE_MS = 250;
const MAX_PAUSE_MS = 60_000;
/** A change that is announced this soon after a listing may be no more than its echo. */
const ECHO_MS = 5000;

/** Lists a server's tools after it announces a change. While announcements keep coming, the pause between doubles. */
export class Refresher {
  readonly #list: () => Promise<void>;
  readonly #ended: AbortSignal;
  #latest: Promise<void> = Promise.resolve();
  /** Set while a listing waits to begin. Aborting it skips the pause. */
  #queued: AbortController | null = null;
  #pauseMs = 0;
  #listedAtMs = -Infinity;

  /** `list` must not reject. */
  constructor(list: () => Promise<void>, ended: AbortSignal) {
    this.#list = list;
    this.#ended = ended;
  }

  noteChange(): void {
    if (this.#queued) return;
    const queued = new AbortController();
    this.#queued = queued;
    const announcedAtMs = clockMs();
    this.#latest = this.#latest.then(async () => {
      const isEcho = announcedAtMs - this.#listedAtMs < ECHO_MS;
      this.#pauseMs = isEcho ? Math.min(this.#pauseMs * 2 || FIRST_PAUSE_MS, MAX_PAUSE_MS) : 0;
      if (isEcho) await sleep(this.#pauseMs, null, { signal: queued.signal, ref: false }).catch(() => {});
      this.#queued = null;
      if (!this.#ended.aborted) await this.#list();
      this.#listedAtMs = clockMs();
    });
  }

  /** Resolves when the changes announced so far have been listed, with no pause. */
  catchUp(): Promise<void> {
    this.#queued?.abort();
    return this.#latest;
  }
}
