import { UserError } from "@codex/protocol";
import { type RolloutRecord, startsTurn } from "./lines.ts";
import type { RolloutReader } from "./reader.ts";

/** Where to stop reading a thread. With neither field, it is read to its end. */
export interface Cut {
  lastTurnId?: string | null;
  beforeTurnId?: string | null;
}

function startedTurnId({ type, payload }: RolloutRecord): unknown {
  return type === "event_msg" && startsTurn(payload) ? (payload.turn_id ?? "") : undefined;
}

export async function* recordsUpTo(
  reader: RolloutReader,
  { lastTurnId, beforeTurnId }: Cut,
): AsyncGenerator<RolloutRecord[]> {
  if (!lastTurnId && !beforeTurnId) {
    yield* reader.records();
    return;
  }
  let inLastTurn = false;
  for await (const records of reader.records()) {
    for (const [index, record] of records.entries()) {
      const turnId = startedTurnId(record);
      if (turnId === undefined) continue;
      if (inLastTurn || turnId === beforeTurnId) {
        yield records.slice(0, index);
        return;
      }
      inLastTurn = turnId === lastTurnId;
    }
    yield records;
  }
  if (!inLastTurn) throw new UserError(`The thread has no turn ${lastTurnId ?? beforeTurnId}.`);
}
