import { addUsage, type ThreadTokenUsage, type TokenUsage, tokenUsage } from "@codex/protocol";
import type { ThreadRecorder } from "@codex/state";

/** The tokens that a thread has used. */
export class UsageMeter {
  #current: ThreadTokenUsage | null;
  readonly #recorder: ThreadRecorder | null;

  constructor(stored: ThreadTokenUsage | null, recorder: ThreadRecorder | null) {
    this.#current = stored;
    this.#recorder = recorder;
  }

  /** Null before the first reply. */
  get current(): ThreadTokenUsage | null {
    return this.#current;
  }

  add(last: TokenUsage, modelContextWindow: number | null): ThreadTokenUsage {
    this.#current = { total: addUsage(this.#current?.total ?? tokenUsage(), last), last, modelContextWindow };
    this.#recorder?.usage(this.#current);
    return this.#current;
  }
}
