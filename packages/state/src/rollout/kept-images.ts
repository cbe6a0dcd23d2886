// A compaction that keeps an image names it instead of storing it again. Codex CLI reads the name as text.
import { sha256Hex } from "@codex/host";
import { type ContentPart, type HistoryItem, mapParts, partsOf } from "@codex/protocol";

function nameOf(url: string): string {
  return `[image ${sha256Hex(url).slice(0, 16)}]`;
}

export function withImageNames(items: readonly HistoryItem[]): HistoryItem[] {
  const toName = (part: ContentPart): ContentPart =>
    part.type === "input_image" ? { type: "input_text", text: nameOf(part.image_url) } : part;
  return items.map((item) => mapParts(item, toName));
}

export function withNamedImages(items: HistoryItem[], earlier: readonly HistoryItem[]): HistoryItem[] {
  const images = earlier.flatMap(partsOf).filter((part) => part.type === "input_image");
  const byName = new Map<string, ContentPart>(images.map((image) => [nameOf(image.image_url), image]));
  return items.map((item) => mapParts(item, (part) => (part.type === "input_text" && byName.get(part.text)) || part));
}
