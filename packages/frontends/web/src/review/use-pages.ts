import type { ChangePage, FileUpdateChange } from "@codex/protocol";
import { useMemo, useState } from "react";
import type { Query } from "../connection/use-query.ts";

export interface PagedChanges {
  changes: FileUpdateChange[];
  tooLarge: string[];
  fileCount: number;
  /** Null once all files are there. */
  loadMore: (() => Promise<void>) | null;
}

/** A query's first page, and the later ones that have been asked for. A new first page drops those. */
export function usePages(
  query: Query<ChangePage>,
  request: (cursor: string) => Promise<ChangePage>,
): Query<PagedChanges> {
  const first = query.data;
  const [loaded, setLoaded] = useState<ChangePage[]>([]);
  const pages = useMemo(
    () => (loaded[0] === first ? loaded : [first].filter((page) => page !== undefined)),
    [first, loaded],
  );
  const changes = useMemo(() => pages.flatMap((page) => page.changes), [pages]);
  const last = pages.at(-1);
  if (!last) return { ...query, data: undefined };
  const { fileCount, nextCursor } = last;
  const loadMore =
    nextCursor === null ? null : async (): Promise<void> => setLoaded([...pages, await request(nextCursor)]);
  return { ...query, data: { changes, tooLarge: pages.flatMap((page) => page.tooLarge), fileCount, loadMore } };
}
