import { isWithin } from "@codex/host";
import { placeOf } from "@codex/memory";
import { type ParsedParams, UserError } from "@codex/protocol";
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
    return { memory };
  },

  "memory/accept": ({ id, replacesId }, { capabilities }) => ({
    memory: capabilities.memories.store.accept(id, replacesId),
  }),
  "memory/edit": ({ id, text, expectedText }, { capabilities }) => ({
    memory: capabilities.memories.store.edit(id, text, expectedText),
  }),
  "memory/reject": ({ id }, { capabilities }) => ({ memory: capabilities.memories.store.reject(id) }),
  "memory/forget": ({ id }, { capabilities }) => ({ memory: capabilities.memories.store.forget(id) }),
} satisfies Partial<Handlers>;
