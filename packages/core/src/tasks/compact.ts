import { ModelError } from "@codex/models";
import { type HistoryItem, isUsersOwn, type Message, newId, textMessage, textOf, UserError } from "@codex/protocol";
import { History } from "../history.ts";
import { newContext } from "../prompt/context.ts";
import { NO_TOOLS } from "../tools/tool-set.ts";
import type { TurnContext } from "../turn/context.ts";
import { step } from "../turn/converse.ts";
import compactPrompt from "./compact-prompt.md";

const KEPT_USER_CHARACTERS = 40_000;

/** The user's newest messages, word for word. The last one stays however long it is. */
function recentRequests(items: readonly HistoryItem[]): Message[] {
  const kept: Message[] = [];
  let room = KEPT_USER_CHARACTERS;
  for (const message of items.filter(isUsersOwn).toReversed()) {
    room -= textOf(message.content).length;
    if (room < 0 && kept.length > 0) break;
    kept.unshift(message);
  }
  return kept;
}

/** If the request for a summary is itself too long, it is made again without the oldest items. */
async function summarize(context: TurnContext, items: readonly HistoryItem[]): Promise<string> {
  const history = new History([...items, textMessage("user", compactPrompt.trim())], null);
  const asked = history.items.length;
  try {
    await step({ ...context, history, tools: NO_TOOLS, messageView: null, outputSchema: undefined });
    return history.lastReply(asked);
  } catch (error) {
    const overflowed = error instanceof ModelError && error.details.info === "contextWindowExceeded";
    if (!overflowed || items.length <= 1) throw error;
    return summarize(context, items.slice(Math.ceil(items.length / 3)));
  }
}

/** Replaces the history with the context, the user's recent messages and a summary. On failure the history stays. */
export async function compact(context: TurnContext): Promise<void> {
  const { turn, history, sections } = context;
  const item = { type: "contextCompaction", id: newId() } as const;
  turn.startItem(item);
  try {
    const summary = await summarize(context, history.items);
    if (turn.signal.aborted) return turn.closeItem(item);
    if (summary.trim() === "")
      throw new UserError("The model wrote no summary, so the history is unchanged. Try again.");
    const note = `<conversation_summary>\nYour own notes on the work so far:\n\n${summary}\n</conversation_summary>`;
    history.compact(
      [...newContext(sections, []), ...recentRequests(history.items), textMessage("user", note)],
      summary,
    );
    turn.completeItem(item);
  } catch (error) {
    turn.closeItem(item);
    throw error;
  }
}
