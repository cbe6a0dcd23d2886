// Nearly all events of a long reply are text deltas, and building an object for each is a third of the time that reading
// them takes. This reads the usual ones directly. It accepts only valid JSON, and the rest is left to `JSON.parse`.

const UNESCAPED = String.raw`[^"\\\x00-\x1f]*`;
const OTHER_FIELDS = String.raw`(?:,"(?!(?:type|item_id|delta)")\w+":(?:0|[1-9]\d*|\[\]|"${UNESCAPED}"))*`;
const ID = `,"item_id":"(${UNESCAPED})"${OTHER_FIELDS}`;
const TEXT = `,"delta":"(${UNESCAPED})"${OTHER_FIELDS}`;
const PLAIN_DELTA = new RegExp(
  String.raw`^\{"type":"response\.output_text\.delta"${OTHER_FIELDS}(?:${ID}${TEXT}|${TEXT}${ID})\}$`,
);

/** Null for any other event, and for a delta that has escapes or nested values. */
export function readPlainDelta(data: string): { id: string; delta: string } | null {
  const match = PLAIN_DELTA.exec(data);
  return match && { id: match[1] ?? match[4] ?? "", delta: match[2] ?? match[3] ?? "" };
}
