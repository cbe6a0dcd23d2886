import { type HistoryItem, isToolCall, isToolOutput, type ToolCall, toolOutput } from "@codex/protocol";
import type { ThreadRecorder } from "@codex/state";

const LOST_RESULT = "aborted: the program stopped before this call had a result. It may or may not have run.";

/**
 * Gives each call one result and drops results that have no call, as after a crash; providers refuse anything else.
 * The outcome depends only on the items, so every resume sends the same prefix.
 */
export function withPairedCalls(items: readonly HistoryItem[]): HistoryItem[] {
  const paired: HistoryItem[] = [];
  const waiting = new Map<string, ToolCall>();
  const abandonWaiting = (): void => {
    for (const call of waiting.values()) paired.push(toolOutput(call, LOST_RESULT));
    waiting.clear();
  };
  for (const item of items) {
    if (isToolOutput(item) && !waiting.delete(item.call_id)) continue;
    const endsReply = item.type === "message" && item.role !== "assistant";
    if (endsReply || (isToolCall(item) && waiting.has(item.call_id))) abandonWaiting();
    if (isToolCall(item)) waiting.set(item.call_id, item);
    paired.push(item);
  }
  abandonWaiting();
  return paired;
}

/** What the model has been told and has said. Items are never changed: a connection knows them by identity. */
export class History {
  readonly #items: HistoryItem[];
  readonly #recorder: ThreadRecorder | null;

  constructor(stored: readonly HistoryItem[], recorder: ThreadRecorder | null) {
    this.#items = withPairedCalls(stored);
    this.#recorder = recorder;
  }

  get items(): readonly HistoryItem[] {
    return this.#items;
  }

  add(item: HistoryItem): void {
    this.#items.push(item);
    this.#recorder?.history(item);
  }
}
