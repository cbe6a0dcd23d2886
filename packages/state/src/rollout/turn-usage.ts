import { isRecord, type TokenUsage, tokenUsage, type TurnUsage } from "@codex/protocol";
import { type RolloutRecord, startsTurn } from "./lines.ts";
import { restoreThreadUsage } from "./stored-usage.ts";

interface Totals {
  usage: TokenUsage;
  costUsd: number;
  /** Some reply so far had no known price. */
  isPartial: boolean;
}

function spentBetween(before: Totals, after: Totals): Pick<TurnUsage, "usage" | "costUsd"> {
  const cost = Math.max(0, after.costUsd - before.costUsd);
  const spent = (count: keyof TokenUsage): number => Math.max(0, after.usage[count] - before.usage[count]);
  return {
    usage: tokenUsage({
      inputTokens: spent("inputTokens"),
      cachedInputTokens: spent("cachedInputTokens"),
      cacheWriteInputTokens: spent("cacheWriteInputTokens"),
      outputTokens: spent("outputTokens"),
      reasoningOutputTokens: spent("reasoningOutputTokens"),
    }),
    costUsd: cost === 0 && after.isPartial ? null : cost,
  };
}

/** A rollout holds running totals. Turns that got no reply are left out; reverted ones stay, since they were paid for. */
export async function readTurnUsage(batches: AsyncIterable<RolloutRecord[]>): Promise<TurnUsage[]> {
  const turns = new Map<string, TurnUsage>();
  let totals: Totals = { usage: tokenUsage(), costUsd: 0, isPartial: false };
  let turn = { id: "turn-1", before: totals };
  for await (const records of batches) {
    for (const { type, payload } of records) {
      if (type !== "event_msg") continue;
      if (startsTurn(payload))
        turn = { id: typeof payload.turn_id === "string" ? payload.turn_id : `turn-${turns.size + 1}`, before: totals };
      if (payload.type !== "token_count" || !isRecord(payload.info)) continue;
      const { total, last, costUsd, costBasis, context } = restoreThreadUsage(payload.info);
      totals = { usage: total, costUsd: costUsd ?? 0, isPartial: costBasis === "partial" };
      const contextTokens = context?.used ?? last.totalTokens;
      turns.set(turn.id, { turnId: turn.id, contextTokens, ...spentBetween(turn.before, totals) });
    }
  }
  return [...turns.values()];
}
