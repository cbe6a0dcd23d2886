import { costOf, type Spending } from "@codex/models";
import { type TokenUsage, tokenUsage } from "@codex/protocol";
import { historyTokens } from "../context/tokens.ts";
import { requestTokens } from "../context/usage.ts";
import { type Cost, UNKNOWN_COST } from "../cost.ts";
import type { StepContext } from "./context.ts";

function listCost(usage: TokenUsage, { profile, settings }: StepContext): Cost {
  return profile.price ? { usd: costOf(usage, profile.price, settings.serviceTier), basis: "estimated" } : UNKNOWN_COST;
}

/** Call when a reply is in the history. `sentItems` is how many items the request had. */
export function countUsage(context: StepContext, { usage: counted, costUsd }: Spending, sentItems: number): void {
  const { turn, usage, profile, budget, history } = context;
  const estimate = requestTokens(context, history.items);
  const isEstimate = counted.totalTokens === 0;
  // A reply that the provider did not count still costs, and a limit on cost has to hold.
  const outputTokens = isEstimate ? historyTokens(history.items.slice(sentItems)) : 0;
  const billed = isEstimate
    ? tokenUsage({ inputTokens: usage.scaled(estimate - outputTokens), outputTokens })
    : counted;
  const cost: Cost = costUsd === undefined ? listCost(billed, context) : { usd: costUsd, basis: "reported" };
  // A review or a summary has a history of its own, whose size says nothing about the thread's.
  const isThreads = history === context.threadHistory;
  if (isThreads && !isEstimate) usage.calibrate(counted.totalTokens, estimate);
  const used = isEstimate ? usage.corrected(estimate) : counted.totalTokens;
  const fill = { used, compactAt: budget.compactAt, isEstimate, isWindowGuessed: profile.source === "guess" };
  const latest = isThreads ? { last: counted, modelContextWindow: profile.contextWindow, context: fill } : undefined;
  turn.notify("thread/tokenUsage/updated", { ...turn.ref, tokenUsage: usage.add({ usage: counted, cost }, latest) });
}
