// The lines that we write, besides history and settings.
import {
  finalMessage,
  type HistoryItem,
  isRecord,
  type ThreadItem,
  type ThreadTokenUsage,
  toSnakeCase,
  type Turn,
} from "@codex/protocol";
import { storeLegacyItem } from "./legacy-items.ts";
import type { RolloutRecord } from "./lines.ts";
import type { RolloutHead } from "./meta.ts";
import { respellKeys } from "./spelling.ts";
import { storeItem } from "./stored-items.ts";

function event(payload: Record<string, unknown>): RolloutRecord {
  return { type: "event_msg", payload };
}

/** A line of one of our own types, which all carry a version. */
export function ownRecord(type: string, fields: object): RolloutRecord {
  return { type, payload: { version: 1, ...fields } };
}

export function turnStartedRecord(turn: Turn): RolloutRecord {
  return event({ type: "task_started", turn_id: turn.id, started_at: turn.startedAt, model_context_window: null });
}

export function turnEndedRecord(turn: Turn): RolloutRecord {
  const times = {
    turn_id: turn.id,
    started_at: turn.startedAt,
    completed_at: turn.completedAt,
    duration_ms: turn.durationMs,
  };
  if (turn.status === "interrupted") return event({ type: "turn_aborted", reason: "interrupted", ...times });
  const info = turn.error?.codexErrorInfo;
  const error = turn.error && {
    message: turn.error.message,
    codex_error_info: typeof info === "string" ? toSnakeCase(info) : respellKeys(info, toSnakeCase),
  };
  const lastMessage = finalMessage(turn);
  return event({ type: "task_complete", last_agent_message: lastMessage, error: error ?? undefined, ...times });
}

export interface CompletedItem {
  threadId: string;
  turnId: string;
  item: ThreadItem;
  completedAtMs: number;
}

export function itemRecord(
  { threadId, turnId, item, completedAtMs }: CompletedItem,
  style: RolloutHead["style"],
): RolloutRecord {
  const legacy = style === "legacy" ? storeLegacyItem(item) : null;
  if (legacy) return event(legacy);
  return event({
    type: "item_completed",
    thread_id: threadId,
    turn_id: turnId,
    item: storeItem(item),
    completed_at_ms: completedAtMs,
  });
}

/** From here on the model sees `history` in place of all that went before. */
export function replacementRecord(history: readonly HistoryItem[], summary: string): RolloutRecord {
  return { type: "compacted", payload: { message: summary, replacement_history: history } };
}

/** A line type of our own: the turn and those after it are no longer part of the thread. */
export const REVERT = "codex_agent_revert";

/** A line type of our own. Codex CLI skips it, and so gives the model the history unpruned. */
export const PRUNING = "codex_agent_pruning";

/** A line type of our own: versions of files that the model has seen in full. A revert cancels those before it. */
export const SEEN_FILES = "codex_agent_seen_files";

/** A line type of our own: what the requests to one model begin with. A replacement of the history cancels those before it. */
export const PREFIX = "codex_agent_prefix";

/** A line type of our own: why a call ran, or did not. */
export const DECISION = "codex_agent_decision";

/** A line type of our own: something that the user was told, and the model was not. */
export const NOTICE = "codex_agent_notice";

/** A line type of our own: a command has begun to run. Its `item_completed` event takes this place in the turn. */
export const COMMAND_STARTED = "codex_agent_command_started";

/** A line type of our own: a call has ended. Its result is written later if an earlier call is still running. */
export const CALL_ENDED = "codex_agent_call_ended";

/** Names an item in a whole thread, since some providers number their calls anew in each turn. */
export function itemKey({ turn_id: turnId, item }: RolloutRecord["payload"]): string {
  return `${String(turnId)}/${isRecord(item) ? String(item.id) : ""}`;
}

export function usageRecord(usage: ThreadTokenUsage): RolloutRecord {
  const { total, last, modelContextWindow, costUsd, costBasis, uncountedReplies, context } = usage;
  const ours = { costUsd, costBasis, uncountedReplies, context };
  const info = respellKeys({ totalTokenUsage: total, lastTokenUsage: last, modelContextWindow, ...ours }, toSnakeCase);
  return event({ type: "token_count", info, rate_limits: null });
}
