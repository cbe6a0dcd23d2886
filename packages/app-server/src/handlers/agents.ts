import { readTrajectory } from "@codex/agents";
import type { CodexThread } from "@codex/core";
import type { ParsedParams } from "@codex/protocol";
import type { ThreadSummary } from "@codex/state";
import type { Call, Handlers } from "../handler.ts";
import { threadViewer } from "../thread-view.ts";
import { storedSummary } from "./thread-manage.ts";

/** The thread, ready for a turn that the caller wants to hear of. */
export async function threadToRun(
  { threadId, sandboxPolicy }: Pick<ParsedParams<"team/start">, "threadId" | "sandboxPolicy">,
  { threads, subscriptions, connection }: Call,
): Promise<CodexThread> {
  const thread = threads.get(threadId);
  await thread.whenIdle("try again");
  await thread.updateSettings({ sandboxPolicy });
  subscriptions.subscribe(thread.id, connection);
  return thread;
}

export const agentHandlers = {
  async "thread/agents/list"({ threadId }, call) {
    const { summary: root } = await call.threads.read(threadId, false);
    const loaded = call.threads.loaded().map(({ summary }) => summary);
    const all = new Map(
      [...(await call.services.store.list(false)), ...loaded].map((summary) => [summary.meta.id, summary]),
    );
    const children = [...all.values()]
      .filter(({ meta }) => meta.parent)
      .sort((a, b) => a.meta.createdAtMs - b.meta.createdAtMs);
    const view = threadViewer(call);
    const below = (parent: ThreadSummary, depth: number): { depth: number; summary: ThreadSummary }[] =>
      children
        .filter(({ meta }) => meta.parent?.threadId === parent.meta.id && meta.id !== root.meta.id)
        .flatMap((summary) => [{ depth, summary }, ...below(summary, depth + 1)]);
    return { data: below(root, 1).map(({ depth, summary }) => ({ depth, thread: view(summary) })) };
  },

  async "thread/trajectory/read"({ threadId }, call) {
    await storedSummary(threadId, call);
    return { data: await readTrajectory(call.services.store, threadId) };
  },

  "team/start": async (params, call) => ({
    turn: await call.capabilities.teams.start(await threadToRun(params, call), params.goal, params.limits),
  }),

  "team/read": ({ threadId }, { threads, capabilities }) => ({ team: capabilities.teams.of(threads.get(threadId)) }),

  "team/task/cancel"({ threadId, title }, { threads, capabilities }) {
    capabilities.teams.cancel(threads.get(threadId), title);
  },

  async "team/task/retry"({ threadId, title }, { threads, capabilities }) {
    await capabilities.teams.retry(threads.get(threadId), title ?? null);
  },
} satisfies Partial<Handlers>;
