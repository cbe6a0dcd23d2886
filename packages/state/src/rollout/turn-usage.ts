import { isRecord, type TokenUsage, tokenUsage, type TurnUsage } from "@codex/protocol";
import { type RolloutRecord, startsTurn } from "./lines.ts";
import { restoreUsage } from "./replay.ts";

interface Totals {
  usage: TokenUsage;
  costUsd: number | null;
}

function spentBetween(before: Totals, after: Totals): Totals {
  const spent = (count: keyof TokenUsage): number => Math.max(0, after.usage[count] - before.usage[count]);
  return {
    usage: tokenUsage({
      inputTokens: spent("inputTokens"),
      cachedInputTokens: spent("cachedInputTokens"),
      cacheWriteInputTokens: spent("cacheWriteInputTokens"),
      outputTokens: spent("outputTokens"),
      reasoningOutputTokens: spent("reasoningOutputTokens"),
    }),
    costUsd: before.costUsd === null || after.costUsd === null ? null : after.costUsd - before.costUsd,
  };
}

/** A rollout holds running totals. Turns that got no reply are left out; reverted ones stay, since they were paid for. */
export async function readTurnUsage(batches: AsyncIterable<RolloutRecord[]>): Promise<TurnUsage[]> {
  const turns = new Map<string, TurnUsage>();
  let totals: Totals = { usage: tokenUsage(), costUsd: 0 };
  let turn = { id: "turn-1", before: totals };
  for await (const records of batches) {
    for (const { type, payload } of records) {
      if (type !== "event_msg") continue;
      if (startsTurn(payload))
        turn = { id: typeof payload.turn_id === "string" ? payload.turn_id : `turn-${turns.size + 1}`, before: totals };
      if (payload.type !== "token_count" || !isRecord(payload.info)) continue;
      const { total_token_usage: total, last_token_usage: last, cost_usd: cost } = payload.info;
      totals = { usage: restoreUsage(total), costUsd: typeof cost === "number" ? cost : null };
      const contextTokens = restoreUsage(last).totalTokens;
      turns.set(turn.id, { turnId: turn.id, contextTokens, ...spentBetween(turn.before, totals) });
    }
  }
  return [...turns.values()];
}
