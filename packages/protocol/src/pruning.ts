// Removes bulky parts from a history. A rollout stores what was removed, not the pruned history, so that nothing is
// stored twice.
import * as z from "zod";
import { type ContentPart, type HistoryItem, isToolOutput, textOf } from "./history.ts";
import { type Infer, lazy } from "./lazy.ts";

export const Pruning = lazy(() =>
  z.object({
    /** Positions among the history's images. */
    images: z.array(z.number()).optional(),
    /** A result is known by its call and its length, since some providers use an id twice. */
    outputs: z.array(z.object({ callId: z.string(), length: z.number(), text: z.string() })).optional(),
    reasoning: z.boolean().optional(),
  }),
);
export type Pruning = Infer<typeof Pruning>;

export const DROPPED_IMAGE = "[An image was here.]";

/** A call without the signed reasoning that came with it. The same object where there is none. */
export function withoutSignatures(item: HistoryItem): HistoryItem {
  if (item.type !== "function_call") return item;
  const { extra_content: signature, reasoning_details: details, ...call } = item;
  return signature === undefined && details === undefined ? item : call;
}

export function partsOf(item: HistoryItem): readonly ContentPart[] {
  if (item.type === "message") return item.content;
  return isToolOutput(item) && typeof item.output !== "string" ? item.output : [];
}

/** The same object where no part changes, since a connection knows items by identity. */
export function mapParts(item: HistoryItem, change: (part: ContentPart) => ContentPart): HistoryItem {
  const before = partsOf(item);
  const after = before.map(change);
  if (after.every((part, index) => part === before[index])) return item;
  if (item.type === "message") return { ...item, content: after };
  return isToolOutput(item) ? { ...item, output: after } : item;
}

export function pruned(
  items: readonly HistoryItem[],
  { images = [], outputs = [], reasoning }: Pruning,
): HistoryItem[] {
  const dropped = new Set(images);
  const texts = new Map(outputs.map(({ callId, length, text }) => [`${length} ${callId}`, text]));
  let position = 0;
  const dropImage = (part: ContentPart): ContentPart =>
    part.type === "input_image" && dropped.has(position++) ? { type: "input_text", text: DROPPED_IMAGE } : part;
  return items
    .filter((item) => !(reasoning && item.type === "reasoning"))
    .map((original) => {
      const item = mapParts(reasoning ? withoutSignatures(original) : original, dropImage);
      const text = isToolOutput(original)
        ? texts.get(`${textOf(original.output).length} ${original.call_id}`)
        : undefined;
      return text !== undefined && isToolOutput(item) ? { ...item, output: text } : item;
    });
}
