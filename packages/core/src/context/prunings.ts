// Which images and tool results to take out of a history.
import type { Config } from "@codex/config";
import { DROPPED_IMAGE, type HistoryItem, isToolOutput, partsOf, type Pruning, textOf } from "@codex/protocol";
import { truncateMiddle } from "@codex/tools";
import { itemTokens } from "./tokens.ts";

const BULKY_TOKENS = 250;
const STUB_BYTES = 300;

function imageCount(item: HistoryItem): number {
  return partsOf(item).filter((part) => part.type === "input_image").length;
}

const upTo = (count: number): number[] => Array.from({ length: Math.max(count, 0) }, (_, position) => position);

export function allImages(items: readonly HistoryItem[]): number[] {
  return upTo(items.reduce((sum, item) => sum + imageCount(item), 0));
}

/** Images that the model has not seen yet always stay. */
export function surplusImages(items: readonly HistoryItem[], { context = {} }: Config): number[] {
  const { image_pruning: mode = "newest", images_kept: kept = 5, image_interval: interval = 5 } = context;
  const all = mode === "none" ? [] : allImages(items);
  if (all.length === 0) return [];
  const lastSpoken = items.findLastIndex(
    (item) => !isToolOutput(item) && (item.type !== "message" || item.role === "assistant"),
  );
  const seen = allImages(items.slice(0, lastSpoken + 1));
  if (mode === "newest") return seen.slice(0, Math.max(0, all.length - kept));
  // Positions count pruned images too, so an image that was kept once is kept the next time.
  const slots = items.flatMap(partsOf).filter((part) => part.type === "input_image" || part.text === DROPPED_IMAGE);
  const numbers = slots.flatMap((part, number) => (part.type === "input_image" ? [number] : []));
  return seen.filter((position) => (numbers[position] ?? 0) % interval !== 0 && position !== all.length - 1);
}

/** Cuts bulky results down to their first and last lines, except among the newest `sparedTokens` of the history. */
export function bulkyOutputs(items: readonly HistoryItem[], sparedTokens: number): NonNullable<Pruning["outputs"]> {
  let newer = 0;
  return items.toReversed().flatMap((item) => {
    newer += itemTokens(item);
    if (newer <= sparedTokens || !isToolOutput(item) || itemTokens(item) < BULKY_TOKENS) return [];
    const text = textOf(item.output);
    const stub = `${truncateMiddle(text, STUB_BYTES)}\n[Cut to save room. Repeat the call if you need all of it.]`;
    return [{ callId: item.call_id, length: text.length, text: stub }];
  });
}
