import { OneAtATime } from "@codex/protocol";
import type { CallOutcome } from "@codex/tools";

const MAX_AT_ONCE = 8;

export interface PreparedCall {
  /** True if it changes nothing and needs no approval, so that it may run beside others like it. */
  concurrent: boolean;
  /** Never rejects. */
  run(): Promise<CallOutcome>;
}

/** Starts calls in the order in which they arrive. One that may change something runs alone. */
export class CallQueue {
  readonly #running = new Set<Promise<unknown>>();
  /** A call is prepared only when the one before it has started. */
  readonly #starts = new OneAtATime();

  add(prepare: () => Promise<PreparedCall>): Promise<CallOutcome> {
    const started = this.#starts.run(async () => this.#start(await prepare()));
    return started.then(({ outcome }) => outcome);
  }

  /** The outcome is wrapped, so that the start can be awaited without the end. */
  async #start(call: PreparedCall): Promise<{ outcome: Promise<CallOutcome> }> {
    while (this.#running.size >= (call.concurrent ? MAX_AT_ONCE : 1)) await Promise.race(this.#running);
    const outcome = call.run();
    const over: Promise<unknown> = outcome.catch(() => {}).finally(() => this.#running.delete(over));
    this.#running.add(over);
    if (!call.concurrent) await over;
    return { outcome };
  }
}
