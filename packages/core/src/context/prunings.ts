// Which images and tool results to take out of a history.
import type { Config } from "@codex/config";
import { DROPPED_IMAGE, type HistoryItem, isToolOutput, partsOf, type Pruning, textOf } from "@codex/protocol";
import { truncateMiddle } from "@codex/tools";
import { itemTokens } from "./tokens.ts";

const BULKY_TOKENS = 250;
const STUB_BYTES = 300;

/** Dropping an image voids the provider's cache from there on, so by default they gather up to these limits. */
const MOST_IMAGES = 20;
/** Gemini takes 20 MB in a request, and Anthropic 32. */
const MOST_IMAGE_BYTES = 16 * 1024 * 1024;
const IMAGES_KEPT = 5;

/** By their positions in a `Pruning`. */
export function imageUrls(items: readonly HistoryItem[]): string[] {
  return items.flatMap(partsOf).flatMap((part) => (part.type === "input_image" ? [part.image_url] : []));
}

/** How many of the images the model has replied to. */
export function seenImageCount(items: readonly HistoryItem[]): number {
  const lastSpoken = items.findLastIndex(
    (item) => !isToolOutput(item) && (item.type !== "message" || item.role === "assistant"),
  );
  return imageUrls(items.slice(0, lastSpoken + 1)).length;
}

function keptByDefault(urls: string[]): number {
  const bytes = (count: number): number => urls.slice(-count).reduce((sum, url) => sum + url.length, 0);
  if (urls.length <= MOST_IMAGES && bytes(urls.length) <= MOST_IMAGE_BYTES) return urls.length;
  let kept = IMAGES_KEPT;
  while (kept > 1 && bytes(kept) > MOST_IMAGE_BYTES / 2) kept--;
  return kept;
}

/** Images that the model has not seen yet always stay. */
export function surplusImages(items: readonly HistoryItem[], { context = {} }: Config): number[] {
  const { image_pruning: mode = "newest", images_kept: kept, image_interval: interval = 5 } = context;
  const all = mode === "none" ? [] : imageUrls(items);
  if (all.length === 0) return [];
  const seen = Array.from({ length: seenImageCount(items) }, (_, position) => position);
  if (mode === "newest") return seen.slice(0, Math.max(0, all.length - (kept ?? keptByDefault(all))));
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
