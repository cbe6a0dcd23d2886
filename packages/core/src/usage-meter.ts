import { addUsage, type ThreadTokenUsage, type TokenUsage, tokenUsage } from "@codex/protocol";
import type { ThreadRecorder } from "@codex/state";
import { addCost, type Cost, NO_COST } from "./cost.ts";

/**
 * A reported count below this share of our estimate covers only part of the request, as when a server omits cached
 * tokens.
 */
const LEAST_PLAUSIBLE = 0.4;
const MAX_SCALE = 2;

export interface UsageDelta {
  /** All zero if the provider reported none. */
  usage: TokenUsage;
  cost: Cost;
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
    this.#anchor = stored && { reported: stored.context?.used ?? stored.last.totalTokens, estimate: null };
  }

  /** Null before the first reply. */
  get current(): ThreadTokenUsage | null {
    return this.#current;
  }

  beginTurn(): void {
    this.#current &&= { ...this.#current, turn: tokenUsage(), turnCostUsd: 0, turnCostBasis: NO_COST.basis };
  }

  /** `fill` is unset for a request that says nothing about this thread's context: a sub-agent's, a review's or a summary's. */
  add(delta: UsageDelta, fill?: Pick<ThreadTokenUsage, "last" | "modelContextWindow" | "context">): ThreadTokenUsage {
    const before = this.#current ?? { total: tokenUsage(), last: tokenUsage(), modelContextWindow: null };
    const { total, turn = tokenUsage(), costUsd = 0, turnCostUsd = 0, uncountedReplies } = before;
    const cost = addCost({ usd: costUsd, basis: before.costBasis ?? NO_COST.basis }, delta.cost);
    const turnCost = addCost({ usd: turnCostUsd, basis: before.turnCostBasis ?? NO_COST.basis }, delta.cost);
    this.onUsage(delta);
    return this.#save({
      ...before,
      ...fill,
      total: addUsage(total, delta.usage),
      turn: addUsage(turn, delta.usage),
      costUsd: cost.usd,
      costBasis: cost.basis,
      turnCostUsd: turnCost.usd,
      turnCostBasis: turnCost.basis,
      uncountedReplies: delta.usage.totalTokens === 0 ? (uncountedReplies ?? 0) + 1 : uncountedReplies,
    });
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
    if (!this.#current) return null;
    const used = this.corrected(estimate);
    const context = this.#current.context && { ...this.#current.context, used, isEstimate: true };
    return this.#save({ ...this.#current, last: tokenUsage({ inputTokens: used }), context });
  }

  #save(usage: ThreadTokenUsage): ThreadTokenUsage {
    this.#current = usage;
    this.#recorder?.usage(usage);
    return usage;
  }
}
