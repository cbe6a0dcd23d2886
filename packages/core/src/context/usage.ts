import {
  type ContextReport,
  type HistoryItem,
  isToolCall,
  isToolOutput,
  isUsersOwn,
  partsOf,
  textOf,
} from "@codex/protocol";
import { newContext } from "../prompt/context.ts";
import { requestPrefix } from "../prompt/prefix.ts";
import type { PromptContext } from "../prompt/prompt-context.ts";
import { historyTokens, IMAGE_TOKENS, itemTokens, textTokens, toolTokens } from "./tokens.ts";

/** Our own estimate of a request with these items. */
export function requestTokens(context: PromptContext, items: readonly HistoryItem[]): number {
  const { instructions, tools } = requestPrefix(context);
  return textTokens(instructions) + toolTokens(tools) + historyTokens(items);
}

/** The best guess at the next request's size. */
export function usedTokens(context: PromptContext): number {
  return context.usage.corrected(requestTokens(context, context.history.items));
}

function sourceOf(item: HistoryItem): string {
  if (isToolOutput(item)) return "Tool results";
  if (isToolCall(item) || item.type === "web_search_call") return "Tool calls";
  if (item.type !== "message") return "Reasoning";
  if (item.role === "assistant") return "Replies";
  if (item.tools) return "Tool definitions";
  const text = textOf(item.content);
  if (isUsersOwn(item)) return "Your messages";
  if (/^(# AGENTS\.md|<user_instructions )/.test(text)) return "Instruction files";
  return text.startsWith("<conversation_summary>") ? "Summary" : "Environment and notes";
}

/** The estimates by source, scaled so that they add up to the corrected whole. */
export function contextReport(context: PromptContext): ContextReport {
  const { instructions, tools } = requestPrefix(context);
  const { history, sections, budget, profile, usage } = context;
  const items = [...history.items, ...newContext(sections, history.items)];
  const bySource = new Map([
    ["Base instructions", textTokens(instructions)],
    ["Tool definitions", toolTokens(tools)],
  ]);
  const add = (source: string, tokens: number): unknown => bySource.set(source, (bySource.get(source) ?? 0) + tokens);
  for (const item of items) {
    const images = partsOf(item).filter((part) => part.type === "input_image").length * IMAGE_TOKENS;
    add(sourceOf(item), itemTokens(item) - images);
    add("Images", images);
  }
  const estimate = requestTokens(context, items);
  const used = usage.corrected(estimate);
  const sources = [...bySource]
    .filter(([, tokens]) => tokens > 0)
    .map(([name, tokens]) => ({ name, tokens: Math.round((tokens * used) / estimate) }));
  return {
    window: budget.window,
    windowSource: profile.source,
    budget: budget.tokens,
    compactAt: budget.compactAt,
    used,
    sources,
  };
}
