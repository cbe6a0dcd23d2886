// What the wires' request builders share.
import type { HistoryItem, Message } from "@codex/protocol";
import type { ModelRequest } from "./model.ts";
import type { Quirks } from "./quirks.ts";

/** Every model allows a reply of this length. */
const SHORT_REPLY_TOKENS = 8192;

/** For a wire that has to state how long the reply may be. */
export function replyLimit({ replyTokens = SHORT_REPLY_TOKENS }: ModelRequest, quirks: Quirks): number {
  return quirks.has("shortReplyLimit") ? Math.min(replyTokens, SHORT_REPLY_TOKENS) : replyTokens;
}

/** The instructions that come before anyone speaks, which belong in the system prompt, and the rest. */
export function splitLeading(items: readonly HistoryItem[]): { leading: Message[]; rest: HistoryItem[] } {
  const leading: Message[] = [];
  for (const item of items) {
    if (item.type !== "message" || item.role === "user" || item.role === "assistant" || item.tools) break;
    leading.push(item);
  }
  return { leading, rest: items.slice(leading.length) };
}
