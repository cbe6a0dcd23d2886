import { createHash } from "node:crypto";
import { type HistoryItem, isToolCall, isToolOutput } from "@codex/protocol";

/** The call ids that a server takes. */
export const ID_RULES = {
  responses: /^.{1,64}$/s,
  /** Anthropic allows only these characters, and OpenAI's Chat Completions only this length. */
  plain: /^[\w-]{1,40}$/,
  /** Kimi numbers its calls as `functions.NAME:0`, and errs if they come back changed. */
  any: /./s,
  nineCharacters: /^[a-zA-Z\d]{9}$/,
};

/** Every rule takes it. */
function standIn(id: string, attempt: number): string {
  return createHash("sha256").update(`${attempt} ${id}`).digest("base64").replaceAll(/[+/]/g, "").slice(0, 9);
}

/**
 * Replaces the ids that break `rule` or repeat an earlier one. An item's id depends only on the items before it, so a
 * longer history starts as the shorter one did.
 */
export function withLegalCallIds(items: readonly HistoryItem[], rule: RegExp): HistoryItem[] {
  const used = new Set<string>();
  const current = new Map<string, string>();
  return items.map((item) => {
    if (!isToolCall(item) && !isToolOutput(item)) return item;
    if (isToolCall(item)) {
      let id = item.call_id;
      for (let attempt = used.size; !rule.test(id) || used.has(id); attempt++) id = standIn(item.call_id, attempt);
      used.add(id);
      current.set(item.call_id, id);
    }
    const id = current.get(item.call_id) ?? item.call_id;
    return id === item.call_id ? item : { ...item, call_id: id };
  });
}
