import { type HistoryItem, isRecord, partsOf } from "@codex/protocol";

const PATH = /\b(?:messages|input|contents)(?:\[\d+\]|\.\w+)+/;

/** The images at the place in `body` that a refusal names, such as `messages.3.content.1.image.source`. */
export function imagesNamedIn(reason: string, body: unknown, history: readonly HistoryItem[]): string[] {
  const keys = PATH.exec(reason)?.[0].match(/\w+/g) ?? [];
  let place = body;
  for (const key of keys) {
    if (typeof place === "string") break;
    // A path also has the names of types, which are not keys.
    place = (Array.isArray(place) ? place[Number(key)] : isRecord(place) && place[key]) || place;
  }
  if (place === body) return [];
  const text = JSON.stringify(place);
  const urls = history.flatMap(partsOf).flatMap((part) => (part.type === "input_image" ? [part.image_url] : []));
  return urls.filter((url) => text.includes(url.slice(url.indexOf(",") + 1)));
}
