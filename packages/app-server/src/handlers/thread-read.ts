import { realPath } from "@codex/host";
import { type ParsedParams, SearchQuery, UserError } from "@codex/protocol";
import type { ThreadAnnotations, ThreadStore, ThreadSummary } from "@codex/state";
import type { Call, Handlers } from "../handler.ts";
import { invalidCursor, type Page, twoWayPageOf } from "../paging.ts";
import { folderInMainCheckout } from "../worktrees/location.ts";
import { threadViewer } from "../thread-view.ts";

type ListParams = ParsedParams<"thread/list">;

const SUB_AGENT_SOURCES = ["subAgent", "subAgentThreadSpawn"];
const INTERACTIVE_SOURCES = ["cli", "vscode"];
/** The form of what `sortText` gives. */
const CURSOR = /^[\d.-]{20,}\|./;

/** The ids of the sub-agents that are asked for. Null if the listing is not about sub-agents. */
async function subAgentIds(
  { parentThreadId, ancestorThreadId }: ListParams,
  store: ThreadStore,
): Promise<Set<string> | null> {
  if (parentThreadId && ancestorThreadId) throw new UserError("Give parentThreadId or ancestorThreadId, not both.");
  const root = (parentThreadId || ancestorThreadId)?.toLowerCase();
  if (!root) return null;
  // An archived thread may stand between two that are not.
  const all = [...(await store.list(false)), ...(await store.list(true))];
  const childrenOf = (id: string): string[] => all.flatMap(({ meta }) => (meta.parent?.threadId === id ? meta.id : []));
  const found = new Set(childrenOf(root));
  // The loop also visits what it adds.
  if (!parentThreadId) for (const id of found) for (const child of childrenOf(id)) found.add(child);
  return found;
}

function folderFilter({ cwd, includeWorktrees }: ListParams, codexHome: string): (folder: string) => boolean {
  if (cwd == null) return () => true;
  const inMainCheckout = includeWorktrees ? folderInMainCheckout(codexHome) : (folder: string): string => folder;
  // A thread stores its folder as it was named, which may be through a link. Many threads share one.
  const known = new Map<string, string>();
  const canonical = (folder: string): string => {
    if (!known.has(folder)) known.set(folder, inMainCheckout(realPath(folder)));
    return known.get(folder) ?? folder;
  };
  const wanted = [cwd].flat().map(canonical);
  return (folder) => wanted.includes(canonical(folder));
}

function listFilter(
  params: ListParams,
  annotated: Map<string, ThreadAnnotations>,
  subAgents: Set<string> | null,
): (summary: ThreadSummary) => boolean {
  const { sectionId, includedThreadIds, excludedThreadIds } = params;
  const usualSources = subAgents ? SUB_AGENT_SOURCES : INTERACTIVE_SOURCES;
  const sources = params.sourceKinds?.length ? params.sourceKinds : usualSources;
  const isAmong = (wanted: string[] | null | undefined, value: string): boolean =>
    !wanted?.length || wanted.includes(value);
  return ({ meta }) =>
    (meta.parent ? SUB_AGENT_SOURCES : [meta.source]).some((source) => sources.includes(source)) &&
    isAmong(params.modelProviders, meta.modelProvider) &&
    isAmong(params.originators, meta.originator ?? "") &&
    (subAgents?.has(meta.id) ?? true) &&
    (includedThreadIds?.includes(meta.id) ?? true) &&
    !excludedThreadIds?.includes(meta.id) &&
    (sectionId === undefined || sectionId === (annotated.get(meta.id)?.placement?.section.id ?? null));
}

/** Text that sorts as the threads do. */
function sortText(
  { meta, updatedAtMs }: ThreadSummary,
  { sortKey }: ListParams,
  annotated: Map<string, ThreadAnnotations>,
): string {
  const values = {
    created_at: meta.createdAtMs,
    updated_at: updatedAtMs,
    recency_at: updatedAtMs,
    section_position: annotated.get(meta.id)?.placement?.position ?? 0,
  };
  return `${values[sortKey ?? "created_at"].toFixed(3).padStart(20, "0")}|${meta.id}`;
}

function holdsTerm({ name, preview }: ThreadSummary, term: string): boolean {
  return `${name ?? ""}\n${preview}`.toLowerCase().includes(term.toLowerCase());
}

async function listPage(
  params: ListParams,
  { services: { store, codexHome } }: Call,
  matches: (summary: ThreadSummary) => boolean,
): Promise<Page<ThreadSummary> & { backwardsCursor: string | null }> {
  if (params.cursor && !CURSOR.test(params.cursor)) throw invalidCursor(params.cursor);
  const subAgents = await subAgentIds(params, store);
  const annotated = store.annotations.all();
  const ascending = (params.sortDirection ?? (params.sortKey === "section_position" ? "asc" : "desc")) === "asc";
  const reached = (key: string, cursor: string): boolean => (ascending ? key >= cursor : key <= cursor);
  const isWantedFolder = folderFilter(params, codexHome);
  const found = (await store.list(params.archived ?? false))
    .filter(listFilter(params, annotated, subAgents))
    .filter((summary) => isWantedFolder(summary.meta.cwd) && matches(summary))
    .map((summary) => ({ summary, key: sortText(summary, params, annotated) }))
    .sort((a, b) => (reached(a.key, b.key) ? 1 : -1));
  const page = twoWayPageOf(found, params, ({ key }) => key, reached);
  return { ...page, data: page.data.map(({ summary }) => summary) };
}

export const threadReadHandlers = {
  async "thread/read"({ threadId, includeTurns }, call) {
    const { summary, turns, notices } = await call.threads.read(threadId, includeTurns ?? false);
    const thread = threadViewer(call)(summary, turns);
    return includeTurns && call.connection.takesExtensions ? { thread, notices } : { thread };
  },

  async "thread/list"(params, call) {
    const page = await listPage(params, call, (summary) => holdsTerm(summary, params.searchTerm ?? ""));
    const view = threadViewer(call);
    return { ...page, data: page.data.map((summary) => view(summary)) };
  },

  async "thread/search"(params, call) {
    const query = new SearchQuery(params.searchTerm);
    const snippets = await call.services.store.search(params.searchTerm);
    const page = await listPage(
      params,
      call,
      ({ meta, name, preview }) => snippets.has(meta.id) || query.rank(`${name ?? ""}\n${preview}`) > 0,
    );
    const view = threadViewer(call);
    const found = page.data.map((summary) => ({
      thread: view(summary),
      snippet: snippets.get(summary.meta.id) ?? summary.name ?? "",
    }));
    return { ...page, data: found };
  },
} satisfies Partial<Handlers>;
