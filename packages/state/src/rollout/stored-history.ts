// History items as rollouts have them. Codex CLI stores some kinds that no request of ours can hold.
import { ContentPart, HistoryItem, isRecord, isUsersOwn, textMessage, textOf } from "@codex/protocol";

/** About 20,000 tokens. */
const KEPT_REQUEST_CHARACTERS = 80_000;

type Stored = Record<string, unknown>;

/** A part that we cannot send, such as audio, is dropped without the text beside it. */
function readableParts(parts: unknown[], textType = "input_text"): unknown[] {
  const note = { type: textType, text: "[Content that is not available here.]" };
  return parts.map((part) => ContentPart().safeParse(part).data ?? note);
}

function inOurTerms(stored: Stored): unknown {
  const { type, content, output } = stored;
  if (type === "compaction_summary") return { ...stored, type: "compaction" };
  if (type === "local_shell_call") {
    const call = { call_id: stored.call_id ?? stored.id, name: "shell", arguments: JSON.stringify(stored.action) };
    return { type: "function_call", ...call };
  }
  if (Array.isArray(output)) return { ...stored, output: readableParts(output) };
  if (!Array.isArray(content)) return null;
  const parts = readableParts(content, stored.role === "assistant" ? "output_text" : "input_text");
  if (type !== "agent_message") return { ...stored, content: parts };
  const text = (words: string): ContentPart => ({ type: "input_text", text: words });
  const opening = text(`<event from=${JSON.stringify(stored.author ?? "agent")}>`);
  return { type: "message", role: "user", content: [opening, ...parts, text("</event>")] };
}

/** Empty for an item that has no counterpart here. */
export function restoreHistory(stored: unknown): HistoryItem[] {
  const asStored = HistoryItem().safeParse(stored).data;
  const item = asStored ?? (isRecord(stored) ? HistoryItem().safeParse(inOurTerms(stored)).data : undefined);
  return item ? [item] : [];
}

const summaries = new WeakSet<HistoryItem>();

/** The history after an older compaction, which stored only its summary: the user's newest messages, then the summary. */
export function afterSummary(history: HistoryItem[], text: string): HistoryItem[] {
  const kept: HistoryItem[] = [];
  let characters = 0;
  for (const message of history.filter(isUsersOwn).toReversed()) {
    if (summaries.has(message)) continue;
    characters += textOf(message.content).length;
    if (characters > KEPT_REQUEST_CHARACTERS) break;
    kept.unshift(message);
  }
  const summary = textMessage("user", text);
  summaries.add(summary);
  return [...kept, summary];
}
