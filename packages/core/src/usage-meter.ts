import { costOf, type Price } from "@codex/models";
import { addUsage, type ThreadTokenUsage, type TokenUsage, tokenUsage } from "@codex/protocol";
import type { ThreadRecorder } from "@codex/state";

/**
 * A reported count below this share of our estimate covers only part of the request, as when a server omits cached
 * tokens.
 */
const LEAST_PLAUSIBLE = 0.4;
const MAX_SCALE = 2;

export interface Measurement {
  usage: TokenUsage;
  price: Price | null;
  window: number;
}

export interface UsageDelta {
  usage: TokenUsage;
  costUsd: number | null;
}

/** The tokens and money that a thread has used, and what its next request will take. */
export class UsageMeter {
  onUsage: (delta: UsageDelta) => void = () => {};
  #current: ThreadTokenUsage | null;
  readonly #recorder: ThreadRecorder | null;
  /** The provider's count for a history, with our estimate of the same. A resumed thread has only the count. */
  #anchor: { reported: number; estimate: number | null } | null;
  /** How many real tokens there are in an estimated one. */
  #scale = 1;

  constructor(stored: ThreadTokenUsage | null, recorder: ThreadRecorder | null) {
    this.#current = stored;
    this.#recorder = recorder;
    this.#anchor = stored && { reported: stored.last.totalTokens, estimate: null };
  }

  /** Null before the first reply. */
  get current(): ThreadTokenUsage | null {
    return this.#current;
  }

  beginTurn(): void {
    this.#current &&= { ...this.#current, turn: tokenUsage(), turnCostUsd: 0 };
  }

  add({ usage: last, price, window }: Measurement): ThreadTokenUsage {
    return this.#spend({ usage: last, costUsd: price && costOf(last, price) }, { last, modelContextWindow: window });
  }

  /** For a sub-agent's request, which says nothing about this thread's context. */
  addFromChild(delta: UsageDelta): ThreadTokenUsage {
    const { last = tokenUsage(), modelContextWindow = null } = this.#current ?? {};
    return this.#spend(delta, { last, modelContextWindow });
  }

  /** Call with the provider's count for what we estimated as `estimate`. */
  calibrate(reported: number, estimate: number): void {
    this.#anchor = { reported, estimate };
    this.#scale = Math.min(Math.max(reported / estimate, 1), MAX_SCALE);
  }

  /** For a history other than the thread's. */
  scaled(estimate: number): number {
    return Math.ceil(estimate * this.#scale);
  }

  corrected(estimate: number): number {
    const anchor = this.#anchor;
    if (anchor) anchor.estimate ??= estimate;
    const base = anchor?.estimate ?? 0;
    if (!anchor || anchor.reported < base * LEAST_PLAUSIBLE) return this.scaled(estimate);
    return Math.ceil(Math.max(anchor.reported + (estimate - base) * this.#scale, estimate * LEAST_PLAUSIBLE));
  }

  /** The history has been replaced, so the last count says nothing about it. */
  restart(estimate: number): ThreadTokenUsage | null {
    this.#anchor = null;
    return (
      this.#current && this.#save({ ...this.#current, last: tokenUsage({ inputTokens: this.corrected(estimate) }) })
    );
  }

  /** The cost is null from the first reply whose price is unknown. */
  #spend(delta: UsageDelta, context: Pick<ThreadTokenUsage, "last" | "modelContextWindow">): ThreadTokenUsage {
    const { total = tokenUsage(), turn = tokenUsage(), costUsd = 0, turnCostUsd = 0 } = this.#current ?? {};
    const plusCost = (sum: number | null): number | null =>
      sum === null || delta.costUsd === null ? null : sum + delta.costUsd;
    const { usage } = delta;
    this.onUsage(delta);
    return this.#save({
      ...context,
      total: addUsage(total, usage),
      turn: addUsage(turn, usage),
      costUsd: plusCost(costUsd),
      turnCostUsd: plusCost(turnCostUsd),
    });
  }

  #save(usage: ThreadTokenUsage): ThreadTokenUsage {
    this.#current = usage;
    this.#recorder?.usage(usage);
    return usage;
  }
}
