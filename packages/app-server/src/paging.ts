import { UserError } from "@codex/protocol";

const DEFAULT_PAGE_SIZE = 25;
const MAX_PAGE_SIZE = 1000;

export interface PageRequest {
  cursor?: string | null;
  limit?: number | null;
}

export interface Page<Entry> {
  data: Entry[];
  nextCursor: string | null;
}

export function invalidCursor(cursor: string): UserError {
  return new UserError(`The cursor "${cursor}" is not valid. List again from the start.`);
}

/**
 * One page of `entries`. A cursor is the key of the first entry of its page, so entries that are added meanwhile
 * shift nothing. `reached` tells whether an entry is at or past a cursor.
 */
export function pageOf<Entry>(
  entries: Entry[],
  { cursor, limit }: PageRequest,
  keyOf: (entry: Entry) => string,
  reached?: (key: string, cursor: string) => boolean,
): Page<Entry> {
  const isStart = (entry: Entry): boolean =>
    !cursor || (reached ? reached(keyOf(entry), cursor) : keyOf(entry) === cursor);
  const start = entries.findIndex(isStart);
  if (start === -1 && cursor && !reached) throw invalidCursor(cursor);
  if (start === -1) return { data: [], nextCursor: null };
  const end = start + Math.min(Math.max(limit ?? DEFAULT_PAGE_SIZE, 1), MAX_PAGE_SIZE);
  const next = entries[end];
  return { data: entries.slice(start, end), nextCursor: next === undefined ? null : keyOf(next) };
}

/** The same, with the cursor from which to list in the other direction. */
export function twoWayPageOf<Entry>(
  ...args: Parameters<typeof pageOf<Entry>>
): Page<Entry> & { backwardsCursor: string | null } {
  const [, , keyOf] = args;
  const page = pageOf(...args);
  return { ...page, backwardsCursor: page.data[0] === undefined ? null : keyOf(page.data[0]) };
}
