import { exitWithin } from "@codex/app-server-client";
import { clockMs, type TurnLimits, UserError } from "@codex/protocol";

/** `--timeout`, which counts from the start of the run. Once there is a turn, the server ends it on time. */
export class Deadline {
  readonly #limits: TurnLimits;
  readonly #startedAtMs = clockMs();
  readonly #passed: Promise<never>;

  constructor(limits: TurnLimits) {
    this.#limits = limits;
    const { timeoutMs } = limits;
    this.#passed = new Promise((_, reject) => {
      if (!timeoutMs) return;
      const stopped = `The run stopped at its limit of ${timeoutMs / 1000} s`;
      setTimeout(() => reject(new UserError(`${stopped}, before its turn began.`)), timeoutMs).unref();
      exitWithin(timeoutMs, 1, `error: ${stopped}.\n`);
    });
    this.#passed.catch(() => {});
  }

  /** The limits for a turn that starts now. */
  get turnLimits(): TurnLimits {
    return this.#limits.timeoutMs ? { ...this.#limits, elapsedMs: clockMs() - this.#startedAtMs } : this.#limits;
  }

  /** For a step before the turn. Rejects with a `UserError` when the time is up. */
  race<T>(step: Promise<T>): Promise<T> {
    return Promise.race([step, this.#passed]);
  }
}
