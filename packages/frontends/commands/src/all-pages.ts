interface Page<Entry> {
  data: Entry[];
  nextCursor: string | null;
}

/** Follows a listing's cursors to its end. */
export async function allPages<Entry>(pageAt: (cursor: string | null) => Promise<Page<Entry>>): Promise<Entry[]> {
  const entries: Entry[] = [];
  let cursor: string | null = null;
  do {
    const page = await pageAt(cursor);
    entries.push(...page.data);
    cursor = page.nextCursor;
  } while (cursor !== null);
  return entries;
}
