// Estimates, without a tokenizer. `UsageMeter` corrects them by the provider's counts.
import { type ContentPart, type HistoryItem, isToolOutput, partsOf, type ToolSpec } from "@codex/protocol";

export const BYTES_PER_TOKEN = 3.6;
export const IMAGE_TOKENS = 1500;
const FRAMING_TOKENS = 6;
/** Base64 of a cipher text is far longer than the thinking in it. */
const ENCRYPTED_BYTES_PER_TOKEN = 8;

const known = new WeakMap<HistoryItem, number>();

export function textTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN);
}

function partTokens(part: ContentPart): number {
  return part.type === "input_image" ? IMAGE_TOKENS : textTokens(part.text);
}

function contentTokens(item: HistoryItem): number {
  if (item.type === "function_call") return textTokens(item.name + item.arguments);
  if (item.type === "custom_tool_call") return textTokens(item.name + item.input);
  if (isToolOutput(item) && typeof item.output === "string") return textTokens(item.output);
  if (item.type === "reasoning" || item.type === "compaction") {
    const texts = item.type === "reasoning" ? [...item.summary, ...(item.content ?? [])].map((part) => part.text) : [];
    return Math.max(
      textTokens(texts.join("")),
      Math.ceil((item.encrypted_content?.length ?? 0) / ENCRYPTED_BYTES_PER_TOKEN),
    );
  }
  return partsOf(item).reduce((sum, part) => sum + partTokens(part), 0);
}

export function itemTokens(item: HistoryItem): number {
  const tokens = known.get(item) ?? FRAMING_TOKENS + contentTokens(item);
  known.set(item, tokens);
  return tokens;
}

export function historyTokens(items: readonly HistoryItem[]): number {
  return items.reduce((sum, item) => sum + itemTokens(item), 0);
}

export function toolTokens(specs: readonly ToolSpec[]): number {
  return specs.length === 0 ? 0 : textTokens(JSON.stringify(specs));
}
