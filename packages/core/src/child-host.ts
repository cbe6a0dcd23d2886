import type { Notification, ServerParams, ThreadItem } from "@codex/protocol";
import type { ChildSpec } from "./child-setup.ts";
import type { ThreadHost } from "./thread-host.ts";
import type { CodexThread } from "./thread.ts";

/**
 * A sub-agent has no user of its own. Its warnings and questions go to its parent's, and each question comes with a copy
 * of its item in the parent's turn, so that any client can show what it is about.
 */
export function childHost(own: ThreadHost, parent: CodexThread, { name, isBare }: ChildSpec): ThreadHost {
  const started = new Map<string, ThreadItem>();
  const copied = new Set<string>();
  const copyId = (threadId: string, itemId: string): string => `${threadId}:${itemId}`;

  function follow({ method, params }: Notification): void {
    if (method === "warning") parent.channel.warnOnce(params.message);
    if (method === "item/started") started.set(params.item.id, params.item);
    if (method !== "item/completed") return;
    const id = copyId(params.threadId, params.item.id);
    started.delete(params.item.id);
    if (copied.delete(id)) parent.activeTurn?.closeItem({ ...params.item, id });
  }

  function reportProgress({ method, params }: Notification): void {
    if (method !== "turn/started" && method !== "item/started" && method !== "turn/completed") return;
    parent.channel.notify("thread/agent/progress", {
      threadId: parent.id,
      agentThreadId: params.threadId,
      name,
      isWorking: method !== "turn/completed",
      step: method === "item/started" ? params.item : null,
    });
  }

  return {
    isHeard: (method) => own.isHeard(method),
    notify(notification) {
      own.notify(notification);
      follow(notification);
      if (!isBare) reportProgress(notification);
    },
    async request(method, params, signal) {
      const turn = parent.activeTurn;
      if (!turn) return null;
      const asked: Record<string, unknown> = { ...params, ...turn.ref };
      const item = "itemId" in params ? started.get(params.itemId) : undefined;
      if (item) {
        const id = copyId(params.threadId, item.id);
        asked.itemId = id;
        copied.add(id);
        turn.startItem({ ...item, id });
      }
      if ("reason" in params) asked.reason = `Asked by the agent ${name}. ${params.reason ?? ""}`.trim();
      return parent.channel.request(method, asked as ServerParams<typeof method>, signal);
    },
  };
}
