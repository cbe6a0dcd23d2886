import { canonical } from "@codex/config";
import type { ParsedParams } from "@codex/protocol";
import type { Filed, ThreadSummary } from "@codex/state";
import type { Handlers } from "../handler.ts";
import { twoWayPageOf } from "../paging.ts";
import { threadViewer } from "../thread-view.ts";

type ListParams = ParsedParams<"thread/list">;

const INTERACTIVE_SOURCES = ["cli", "vscode"];

function listFilter(params: ListParams, filed: Map<string, Filed>): (summary: ThreadSummary) => boolean {
  const { sectionId, includedThreadIds, excludedThreadIds } = params;
  const sources = params.sourceKinds?.length ? params.sourceKinds : INTERACTIVE_SOURCES;
  const folders = [params.cwd ?? []].flat().flatMap((folder) => [folder, canonical(folder)]);
  const term = params.searchTerm?.toLowerCase() ?? "";
  const isAmong = (wanted: string[] | null | undefined, value: string): boolean =>
    !wanted?.length || wanted.includes(value);
  return ({ meta, name, preview }) =>
    sources.includes(meta.source) &&
    isAmong(params.modelProviders, meta.modelProvider) &&
    isAmong(params.originators, meta.originator ?? "") &&
    isAmong(folders, meta.cwd) &&
    (includedThreadIds?.includes(meta.id) ?? true) &&
    !excludedThreadIds?.includes(meta.id) &&
    (sectionId === undefined || sectionId === (filed.get(meta.id)?.placement?.section.id ?? null)) &&
    `${name ?? ""}\n${preview}`.toLowerCase().includes(term);
}

/** Text that sorts as the threads do. */
function sortText({ meta, updatedAtMs }: ThreadSummary, { sortKey }: ListParams, filed: Map<string, Filed>): string {
  const values = {
    created_at: meta.createdAtMs,
    updated_at: updatedAtMs,
    recency_at: updatedAtMs,
    section_position: filed.get(meta.id)?.placement?.position ?? 0,
  };
  return `${values[sortKey ?? "created_at"].toFixed(3).padStart(20, "0")}|${meta.id}`;
}

export const threadReadHandlers = {
  async "thread/read"({ threadId, includeTurns }, call) {
    const { summary, turns } = await call.threads.read(threadId, includeTurns ?? false);
    return { thread: threadViewer(call)(summary, turns) };
  },

  async "thread/list"(params, call) {
    const { store } = call.services;
    const filed = store.filing.all();
    const ascending = (params.sortDirection ?? (params.sortKey === "section_position" ? "asc" : "desc")) === "asc";
    const reached = (key: string, cursor: string): boolean => (ascending ? key >= cursor : key <= cursor);
    const found = (await store.list(params.archived ?? false))
      .filter(listFilter(params, filed))
      .map((summary) => ({ summary, key: sortText(summary, params, filed) }))
      .sort((a, b) => (reached(a.key, b.key) ? 1 : -1));
    const page = twoWayPageOf(found, params, ({ key }) => key, reached);
    const view = threadViewer(call);
    return { ...page, data: page.data.map(({ summary }) => view(summary)) };
  },
} satisfies Partial<Handlers>;
