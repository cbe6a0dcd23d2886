import type { NotificationMethod, Thread } from "@codex/protocol";
import { useNotifications } from "../connection/use-notifications.ts";
import { type Query, useQuery } from "../connection/use-query.ts";

export interface Found {
  thread: Thread;
  /** Where a search found its words. */
  snippet?: string;
}

/** The largest page that the server gives. */
export const MAX_LISTED = 1000;

const SOURCES = ["cli", "vscode", "exec", "appServer"];
const CHANGES: NotificationMethod[] = [
  "thread/started",
  "thread/status/changed",
  "thread/name/updated",
  "thread/archived",
  "thread/unarchived",
  "thread/deleted",
];

/** The stored threads, most recently used first, or those in which `search` is found. */
export function useThreads(requested: {
  search: string;
  archived: boolean;
  limit: number;
}): Query<{ threads: Found[]; hasMore: boolean }> {
  const { search: searchTerm, ...rest } = requested;
  const params = { ...rest, sourceKinds: SOURCES, sortKey: "updated_at" as const };
  const options = { refreshOn: CHANGES, keepsStale: true };
  const listed = useQuery("thread/list", searchTerm ? null : params, options);
  const searched = useQuery("thread/search", searchTerm ? { ...params, searchTerm } : null, options);
  const query = searchTerm ? searched : listed;

  // A new thread is stored, and so listed, only with its first message.
  useNotifications(({ method, params: news }) => {
    if (method === "item/completed" && news.item.type === "userMessage") query.reload();
  });

  const threads = searched.data?.data ?? listed.data?.data.map((thread) => ({ thread }));
  return { ...query, data: threads && { threads, hasMore: Boolean(query.data?.nextCursor) } };
}
