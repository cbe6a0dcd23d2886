import { ModelError } from "@codex/models";
import {
  callableTools,
  type HistoryItem,
  isToolOutput,
  isUsersOwn,
  type Message,
  newId,
  pruned,
  textMessage,
  textOf,
  UserError,
} from "@codex/protocol";
import { capTokens } from "../context/budget.ts";
import { bulkyOutputs } from "../context/prunings.ts";
import { historyTokens, itemTokens, textTokens } from "../context/tokens.ts";
import { requestTokens, usedTokens } from "../context/usage.ts";
import { History } from "../history.ts";
import { customCompactPrompt } from "../prompt/base-instructions.ts";
import { newContext } from "../prompt/context.ts";
import { requestPrefix } from "../prompt/prefix.ts";
import { turnPort } from "../turn/turn-port.ts";
import { NO_TOOLS } from "../tools/tool-set.ts";
import type { TurnContext } from "../turn/context.ts";
import { step } from "../turn/step.ts";
import compactPrompt from "./compact-prompt.md";

const SUMMARY_TAG = "<conversation_summary>";

function isOverflow(error: unknown): boolean {
  return error instanceof ModelError && error.details.info === "contextWindowExceeded";
}

/** What stays word for word. */
interface KeptItems {
  requests: Message[];
  lastExchanges: HistoryItem[];
  /** What the user asked the summary to keep. */
  focus?: string | undefined;
}

/**
 * Drops the oldest items. An earlier summary and the current requests are dropped last, since the new summary needs
 * them to state the task.
 */
function withoutOldest(items: readonly HistoryItem[], tokensToDrop: number, requests: Message[]): HistoryItem[] {
  const isEssential = (item: HistoryItem): boolean =>
    item.type === "message" && (requests.includes(item) || textOf(item.content).startsWith(SUMMARY_TAG));
  let left = tokensToDrop;
  const kept = items.filter((item) => {
    if (left <= 0 || isEssential(item)) return true;
    left -= itemTokens(item);
    return false;
  });
  return kept.length < items.length ? kept : kept.slice(1);
}

/**
 * Asks with the thread's own tools, so that the provider has all but the question cached. Null if that request does not
 * fit, or if the model calls a tool, which does not run.
 */
async function summarizeFromCache(context: TurnContext, ask: Message): Promise<string | null> {
  const { history: thread, secrets, budget } = context;
  const { listKey, webSearch } = context.tools;
  const prefix = requestPrefix(context);
  const tools = { ...NO_TOOLS, offered: callableTools(prefix.tools, thread.items), listKey, webSearch };
  const history = new History({ history: [...thread.items, ask], prefixes: [prefix] }, null, secrets);
  const writer = { ...context, tools, history, messageView: null, outputSchema: undefined };
  if (budget.isSmall || context.usage.corrected(requestTokens(writer, history.items)) > budget.tokens) return null;
  const asked = history.items.length;
  try {
    return (await step(writer)) ? null : history.lastReply(asked);
  } catch (error) {
    if (isOverflow(error)) return null;
    throw error;
  }
}

/** The request for a summary has to fit too. If the provider says that it does not, it is made again with less. */
async function summarizeAfresh(context: TurnContext, ask: Message, requests: Message[]): Promise<string> {
  const {
    history: { items: all },
    secrets,
  } = context;
  const writer = { ...context, tools: NO_TOOLS, messageView: null, outputSchema: undefined };
  const excess = (items: readonly HistoryItem[]): number =>
    context.usage.scaled(requestTokens(writer, [...items, ask])) - context.budget.tokens;
  let items =
    excess(all) > 0 ? pruned(all, { outputs: bulkyOutputs(all, capTokens(context.budget, "keptExchanges")) }) : all;
  while (excess(items) > 0 && items.length > 1) items = withoutOldest(items, excess(items), requests);

  for (;;) {
    const history = new History({ history: [...items, ask] }, null, secrets);
    const asked = history.items.length;
    try {
      await step({ ...writer, history });
      return history.lastReply(asked);
    } catch (error) {
      if (!isOverflow(error) || items.length <= 1) throw error;
      items = withoutOldest(items, historyTokens(items) / 3, requests);
    }
  }
}

/** `isCached` says that the provider has taken the history as it is. */
async function summarize(context: TurnContext, { requests, focus }: KeptItems, isCached: boolean): Promise<string> {
  const { config, secrets } = context;
  const emphasis = focus ? `\n\nThe user asks you to keep this above all, in full detail:\n\n${focus}` : "";
  const ask = textMessage("user", secrets.mask((customCompactPrompt(config) ?? compactPrompt).trim() + emphasis));
  if (config.compact_model) return summarizeAfresh(await context.withModel(config.compact_model), ask, requests);
  return (isCached ? await summarizeFromCache(context, ask) : null) ?? summarizeAfresh(context, ask, requests);
}

/** Earlier messages hold constraints that a summary may blur. They are quoted, so that none reads as a new request. */
function summaryMessage(summary: string, earlier: Message[], roomTokens: number): Message {
  const quotes: string[] = [];
  let room = roomTokens;
  for (const { content } of earlier.toReversed()) {
    room -= textTokens(textOf(content));
    if (room < 0) break;
    quotes.unshift(textOf(content).replaceAll(/^/gm, "> "));
  }
  const past = quotes.length > 0 ? ["What the user said in earlier turns, which have been answered:", ...quotes] : [];
  return textMessage(
    "user",
    [SUMMARY_TAG, ...past, "Your own notes on the work so far:", summary, "</conversation_summary>"].join("\n\n"),
  );
}

/** On failure the history stays as it is. */
async function replaceHistory(context: TurnContext, kept: KeptItems, isCached: boolean): Promise<void> {
  const { requests, lastExchanges } = kept;
  const { turn, history, sections, usage, budget } = context;
  const item = { type: "contextCompaction", id: newId() } as const;
  const announce = (moment: "before" | "after"): Promise<unknown> =>
    context.participants.each((each) =>
      each.onCompaction?.(moment, turn.kind === "compact" ? "manual" : "auto", turnPort(context)),
    );
  await announce("before");
  turn.startItem(item);
  try {
    const tokensBefore = usedTokens(context);
    const summary = await summarize(context, kept, isCached);
    if (turn.signal.aborted) return turn.closeItem(item);
    if (summary.trim() === "")
      throw new UserError("The model wrote no summary, so the history is unchanged. Try again.");
    const earlier = history.items.filter(isUsersOwn).filter((message) => !requests.includes(message));
    const note = summaryMessage(summary, earlier, capTokens(budget, "keptRequests"));
    const before = requests.filter((request) => !lastExchanges.includes(request));
    history.compact([...newContext(sections, []), ...before, note, ...lastExchanges], summary);
    const tokenUsage = usage.restart(requestTokens(context, history.items));
    if (tokenUsage) turn.notify("thread/tokenUsage/updated", { ...turn.ref, tokenUsage });
    turn.completeItem({ ...item, tokens: { before: tokensBefore, after: usedTokens(context) } });
    await announce("after");
  } catch (error) {
    turn.closeItem(item);
    throw error;
  }
}

/** The longest tail of the current turn that fits in `room` and separates no call from its result. */
function lastExchanges(items: readonly HistoryItem[], requests: Message[], room: number): HistoryItem[] {
  const isRequest = (item: HistoryItem | undefined): boolean => item?.type === "message" && requests.includes(item);
  const turnStart = items.findIndex(isRequest);
  // Requests that the model has not answered yet stay last, whatever their size.
  let start = items.findLastIndex((item) => !isRequest(item)) + 1;
  let tokens = 0;
  for (let index = start - 1; index > turnStart && turnStart >= 0; index--) {
    const [item, previous] = [items[index], items[index - 1]];
    tokens += item ? itemTokens(item) : 0;
    if (tokens > room) break;
    const beginsReply = item && previous && !isToolOutput(item) && (isToolOutput(previous) || isRequest(previous));
    if (beginsReply) start = index;
  }
  return items.slice(start);
}

/** In the middle of a turn: its requests and last exchanges stay. */
export function compactInTurn(context: TurnContext, { hasOverflowed }: { hasOverflowed: boolean }): Promise<void> {
  const { history, turn, budget } = context;
  const requests = history.items.filter(isUsersOwn).filter((message) => turn.requests.has(message));
  const room = Math.min(capTokens(budget, "keptExchanges"), historyTokens(history.items) / 4);
  return replaceHistory(
    context,
    { requests, lastExchanges: lastExchanges(history.items, requests, room) },
    !hasOverflowed,
  );
}

/** On demand, between turns: the last request stays, if it leaves room for more. */
export function compact(context: TurnContext, focus?: string): Promise<void> {
  const last = context.history.items.filter(isUsersOwn).slice(-1);
  const requests = historyTokens(last) < context.budget.compactAt / 2 ? last : [];
  return replaceHistory(context, { requests, lastExchanges: [], focus }, true);
}
