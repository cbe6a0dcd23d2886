import { UserError } from "@codex/protocol";
import type { ThreadSummary } from "@codex/state";
import type { Call, Handlers } from "../handler.ts";
import { unloadThread } from "../idle-reaper.ts";
import { pageOf } from "../paging.ts";
import { threadViewer } from "../thread-view.ts";

/** The summary of a thread that is to have something stored about it. A new thread gets its file now. */
export async function storedSummary(threadId: string, { threads }: Call): Promise<ThreadSummary> {
  const { summary } = await threads.read(threadId, false);
  if (summary.path === null) throw new UserError(`Thread ${threadId} is ephemeral, so nothing about it is stored.`);
  threads.find(threadId)?.recorder?.flush();
  return summary;
}

export const threadManageHandlers = {
  async "thread/name/set"({ threadId, name }, call) {
    const threadName = name.trim().replaceAll(/\s+/g, " ");
    if (threadName === "") throw new UserError("A thread's name must not be empty.");
    const summary = await storedSummary(threadId, call);
    call.services.store.setName(summary.meta.id, threadName);
    summary.name = threadName;
    call.announce({ method: "thread/name/updated", params: { threadId, threadName } });
  },

  async "thread/metadata/update"({ threadId, gitInfo }, call) {
    if (!gitInfo) throw new UserError("Give gitInfo, with the fields to change.");
    const summary = await storedSummary(threadId, call);
    call.services.store.annotations.changeGit(summary.meta.id, (saved) => {
      const current = saved ?? summary.meta.git;
      const {
        sha = current?.sha ?? null,
        branch = current?.branch ?? null,
        originUrl = current?.originUrl ?? null,
      } = gitInfo;
      return { sha, branch, originUrl };
    });
    return { thread: threadViewer(call)(summary) };
  },

  async "thread/archive"({ threadId }, call) {
    await storedSummary(threadId, call);
    await unloadThread(threadId, call);
    call.services.store.setArchived(threadId, true);
    call.announce({ method: "thread/archived", params: { threadId } });
  },

  async "thread/unarchive"({ threadId }, call) {
    const { store } = call.services;
    if (call.threads.find(threadId)) throw new UserError(`Thread ${threadId} is not archived.`);
    store.setArchived(threadId, false);
    call.announce({ method: "thread/unarchived", params: { threadId } });
    return { thread: threadViewer(call)(await store.summary(threadId)) };
  },

  async "thread/delete"({ threadId }, call) {
    const loaded = call.threads.find(threadId);
    loaded?.recorder?.flush();
    await unloadThread(threadId, call);
    if (loaded?.recorder !== null) await call.services.store.delete(threadId);
    call.capabilities.forgetThread(threadId.toLowerCase());
    call.announce({ method: "thread/deleted", params: { threadId } });
  },

  "thread/unsubscribe"({ threadId }, { threads, subscriptions, connection }) {
    const thread = threads.find(threadId);
    if (!thread) return { status: "notLoaded" };
    return { status: subscriptions.unsubscribe(thread.id, connection) ? "unsubscribed" : "notSubscribed" };
  },

  "thread/loaded/list"({ cursor, limit }, { threads }) {
    const ids = threads.loaded().map(({ id }) => id);
    return pageOf(
      ids.sort(),
      { cursor, limit: limit ?? ids.length },
      (id) => id,
      (id, from) => id >= from,
    );
  },
} satisfies Partial<Handlers>;
