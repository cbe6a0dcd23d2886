import type { CostBasis } from "@codex/protocol";

export interface Cost {
  /** Null if nothing in it has a known price. */
  usd: number | null;
  basis: CostBasis;
}

export const NO_COST: Cost = { usd: 0, basis: "reported" };
export const UNKNOWN_COST: Cost = { usd: null, basis: "partial" };

const LEAST_CERTAIN_FIRST: CostBasis[] = ["partial", "estimated", "reported"];

/** A sum is as certain as its least certain part, and a part with no price does not erase the rest. */
export function addCost(a: Cost, b: Cost): Cost {
  const basis = LEAST_CERTAIN_FIRST.find((each) => each === a.basis || each === b.basis) ?? "reported";
  const usd = (a.usd ?? 0) + (b.usd ?? 0);
  return { usd: usd === 0 && basis === "partial" ? null : usd, basis };
}
