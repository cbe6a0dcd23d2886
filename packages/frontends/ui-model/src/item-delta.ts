import type { ThreadItem } from "@codex/protocol";

const LIVE_OUTPUT_CHARACTERS = 8000;

/** A copy of the item with more text. Of a command's output, only the end is kept. */
export function withDelta(
  item: ThreadItem,
  { delta, summaryIndex = 0 }: { delta: string; summaryIndex?: number },
): ThreadItem {
  if (item.type === "agentMessage" || item.type === "plan") return { ...item, text: item.text + delta };
  if (item.type === "commandExecution")
    return { ...item, aggregatedOutput: ((item.aggregatedOutput ?? "") + delta).slice(-LIVE_OUTPUT_CHARACTERS) };
  if (item.type !== "reasoning") return item;
  const summary = [...item.summary];
  summary[summaryIndex] = (summary[summaryIndex] ?? "") + delta;
  return { ...item, summary };
}
