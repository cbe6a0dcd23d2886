import { isWithin } from "@codex/host";
import { placeOf } from "@codex/memory";
import { type Memory, type ParsedParams, UserError } from "@codex/protocol";
import type { Call, Handlers } from "../handler.ts";
import { pageOf } from "../paging.ts";

const MAX_PAGE = 1000;

function placeFor({ cwd, threadId }: ParsedParams<"memory/list">, { threads }: Call): ReturnType<typeof placeOf> {
  return placeOf(cwd ?? threads.find(threadId ?? "")?.settings.cwd ?? process.cwd(), threadId?.toLowerCase() ?? null);
}

async function threadsIn(project: string, { services }: Call): Promise<string[]> {
  const stored = await services.store.list(false);
  return stored.filter(({ meta }) => isWithin(project, meta.cwd)).map(({ meta }) => meta.id);
}

/** Tells every client, and gives the response. */
function changed(memory: Memory, { announce }: Call): { memory: Memory } {
  announce({ method: "memory/changed", params: { id: memory.id } });
  return { memory };
}

export const memoryHandlers = {
  async "memory/list"(params, call) {
    const { cursor, limit, all, threadId } = params;
    const place = all ? null : placeFor(params, call);
    const threadIds = place && !threadId ? await threadsIn(place.project, call) : [];
    const memories = call.capabilities.memories.store.list(place, MAX_PAGE + 1, Number(cursor) || undefined, threadIds);
    return pageOf(memories, { limit: limit ?? MAX_PAGE }, ({ id }) => String(id));
  },

  "memory/add"(params, call) {
    const memory = call.capabilities.memories.store.add(params, placeFor(params, call), "accepted");
    if (!memory) throw new UserError("That is already remembered.");
    return changed(memory, call);
  },

  "memory/accept": ({ id, replacesId }, call) => changed(call.capabilities.memories.store.accept(id, replacesId), call),
  "memory/edit": ({ id, text, expectedText }, call) =>
    changed(call.capabilities.memories.store.edit(id, text, expectedText), call),
  "memory/reject": ({ id }, call) => changed(call.capabilities.memories.store.reject(id), call),
  "memory/forget": ({ id }, call) => changed(call.capabilities.memories.store.forget(id), call),
} satisfies Partial<Handlers>;
