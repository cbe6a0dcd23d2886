import { canonical } from "@codex/config";
import type { ParsedParams } from "@codex/protocol";
import type { ThreadSummary } from "@codex/state";
import type { Handlers } from "../handler.ts";
import { pageOf } from "../paging.ts";
import { threadView } from "../thread-view.ts";

type ListParams = ParsedParams<"thread/list">;

const INTERACTIVE_SOURCES = ["cli", "vscode"];

function listFilter(params: ListParams): (summary: ThreadSummary) => boolean {
  const sources = params.sourceKinds?.length ? params.sourceKinds : INTERACTIVE_SOURCES;
  const folders = [params.cwd ?? []].flat().flatMap((folder) => [folder, canonical(folder)]);
  const term = params.searchTerm?.toLowerCase() ?? "";
  const isAmong = (wanted: string[] | null | undefined, value: string): boolean =>
    !wanted?.length || wanted.includes(value);
  return ({ meta, name, preview }) =>
    sources.includes(meta.source) &&
    isAmong(params.modelProviders, meta.modelProvider) &&
    isAmong(folders, meta.cwd) &&
    `${name ?? ""}\n${preview}`.toLowerCase().includes(term);
}

/** Text that sorts as the threads do. */
function sortKey({ sortKey }: ListParams): (summary: ThreadSummary) => string {
  return ({ meta, updatedAtMs }) => {
    const time = (sortKey ?? "created_at") === "created_at" ? meta.createdAtMs : updatedAtMs;
    return `${time.toFixed(3).padStart(20, "0")}|${meta.id}`;
  };
}

export const threadReadHandlers = {
  async "thread/read"({ threadId, includeTurns }, { threads }) {
    const { summary, turns } = await threads.read(threadId, includeTurns ?? false);
    return { thread: threadView(summary, threads.find(threadId), turns) };
  },

  async "thread/list"(params, { services, threads }) {
    const keyOf = sortKey(params);
    const ascending = params.sortDirection === "asc";
    const reached = (key: string, cursor: string): boolean => (ascending ? key >= cursor : key <= cursor);
    const found = (await services.store.list(params.archived ?? false))
      .filter(listFilter(params))
      .map((summary) => ({ summary, key: keyOf(summary) }))
      .sort((a, b) => (reached(a.key, b.key) ? 1 : -1));
    const { data, nextCursor } = pageOf(found, params, ({ key }) => key, reached);
    return { data: data.map(({ summary }) => threadView(summary, threads.find(summary.meta.id))), nextCursor };
  },
} satisfies Partial<Handlers>;
