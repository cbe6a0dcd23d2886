import { newId, type QueuedSubmission, UserError } from "@codex/protocol";
import type { Handlers } from "../handler.ts";
import { pageOf } from "../paging.ts";
import { storedSummary } from "./thread-manage.ts";

function find(waiting: QueuedSubmission[], wantedId: string | null | undefined): QueuedSubmission {
  const found = waiting.find(({ id }) => id === (wantedId ?? id));
  if (found) return found;
  throw new UserError(`No message ${wantedId ? `${wantedId} ` : ""}is waiting. thread/queue/list has those that are.`);
}

export const threadQueueHandlers = {
  async "thread/queue/add"({ threadId, input, clientUserMessageId }, call) {
    const id = call.threads.find(threadId)?.id ?? (await storedSummary(threadId, call)).meta.id;
    if (call.threads.find(id)?.recorder === null) throw new UserError("An ephemeral thread stores no messages.");
    const queuedSubmission = { id: newId(), input, clientUserMessageId };
    call.queue.change(id, (waiting) => [...waiting, queuedSubmission]);
    return { queuedSubmission };
  },

  "thread/queue/list": (params, { services }) =>
    pageOf(services.store.queue.of(params.threadId), params, ({ id }) => id),

  "thread/queue/update"({ threadId, queuedSubmissionId, input }, { services, queue }) {
    const updated = { ...find(services.store.queue.of(threadId), queuedSubmissionId), input };
    queue.change(threadId, (waiting) => waiting.map((each) => (each.id === updated.id ? updated : each)));
    return { queuedSubmission: updated };
  },

  "thread/queue/delete"({ threadId, queuedSubmissionId }, { services, queue }) {
    const deleted = services.store.queue.of(threadId).some(({ id }) => id === queuedSubmissionId);
    if (deleted) queue.change(threadId, (waiting) => waiting.filter(({ id }) => id !== queuedSubmissionId));
    return { deleted };
  },

  "thread/queue/reorder"({ threadId, queuedSubmissionIds: ids }, { queue }) {
    queue.change(threadId, (waiting) => {
      if (ids.length !== waiting.length || new Set(ids).size !== ids.length) {
        throw new UserError("queuedSubmissionIds must name each waiting message once.");
      }
      return ids.map((id) => find(waiting, id));
    });
  },

  async "thread/queue/start"(
    { threadId, queuedSubmissionId },
    { services, threads, queue, subscriptions, connection },
  ) {
    const thread = threads.get(threadId);
    subscriptions.subscribe(thread.id, connection);
    return { turn: await queue.send(thread, find(services.store.queue.of(thread.id), queuedSubmissionId)) };
  },
} satisfies Partial<Handlers>;
