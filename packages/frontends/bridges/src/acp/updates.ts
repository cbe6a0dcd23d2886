import type { SessionUpdate } from "@agentclientprotocol/sdk";
import type { Notification, PlanStep, ThreadItem } from "@codex/protocol";
import { contentBlock } from "./prompt.ts";
import { toolCallOf } from "./tool-calls.ts";

type ChunkKind = "agent_message_chunk" | "agent_thought_chunk";

export function chunk(sessionUpdate: ChunkKind, text: string, messageId?: string): SessionUpdate[] {
  return text === "" ? [] : [{ sessionUpdate, messageId, content: { type: "text", text } }];
}

function planUpdate(plan: PlanStep[]): SessionUpdate {
  return {
    sessionUpdate: "plan",
    entries: plan.map(({ step, status }) => ({
      content: step,
      priority: "medium",
      status: status === "inProgress" ? "in_progress" : status,
    })),
  };
}

/** An item that the editor has seen nothing of, as when a thread is loaded. */
export function wholeItem(item: ThreadItem): SessionUpdate[] {
  if (item.type === "userMessage") {
    return item.content.map((part) => ({
      sessionUpdate: "user_message_chunk",
      messageId: item.id,
      content: contentBlock(part),
    }));
  }
  if (item.type === "agentMessage" || item.type === "plan") return chunk("agent_message_chunk", item.text, item.id);
  if (item.type === "exitedReviewMode") return chunk("agent_message_chunk", item.review, item.id);
  if (item.type === "reasoning") return chunk("agent_thought_chunk", item.summary.join("\n\n"), item.id);
  const call = toolCallOf(item, true);
  return call ? [{ sessionUpdate: "tool_call", ...call }] : [];
}

/** Turns one thread's notifications into session updates. */
export class LiveUpdates {
  /** How much of each unfinished item's text has been sent. */
  readonly #streamed = new Map<string, number>();
  /** An editor joins chunks until a tool call or a prompt comes between them. */
  #followsMessage = false;
  readonly #showsCompaction: boolean;
  /** The id of the compaction that is under way. */
  #compaction: string | null = null;

  constructor(showsCompaction: boolean) {
    this.#showsCompaction = showsCompaction;
  }

  of({ method, params }: Notification): SessionUpdate[] {
    if (method === "item/agentMessage/delta" || method === "item/plan/delta") {
      return this.#stream("agent_message_chunk", params.itemId, params.delta);
    }
    if (method === "item/reasoning/summaryTextDelta") {
      return this.#stream("agent_thought_chunk", params.itemId, params.delta);
    }
    if (method === "item/reasoning/summaryPartAdded" && params.summaryIndex > 0) {
      return this.#stream("agent_thought_chunk", params.itemId, "\n\n");
    }
    if (method === "item/started") return this.#start(params.item);
    if (method === "item/completed") return this.#complete(params.item);
    if (method === "turn/plan/updated") return [planUpdate(params.plan)];
    if (method === "turn/completed")
      return this.#endCompaction(params.turn.status === "interrupted" ? "cancelled" : "failed");
    if (method === "thread/name/updated") return [{ sessionUpdate: "session_info_update", title: params.threadName }];
    if (method !== "thread/tokenUsage/updated") return [];
    const { last, modelContextWindow: size } = params.tokenUsage;
    return size === null ? [] : [{ sessionUpdate: "usage_update", used: last.totalTokens, size }];
  }

  #endCompaction(status: "completed" | "cancelled" | "failed"): SessionUpdate[] {
    const compactionId = this.#compaction;
    this.#compaction = null;
    return compactionId === null ? [] : [{ sessionUpdate: "compaction_update", compactionId, status }];
  }

  #start(item: ThreadItem): SessionUpdate[] {
    if (item.type === "contextCompaction" && this.#showsCompaction) {
      this.#compaction = item.id;
      return [{ sessionUpdate: "compaction_update", compactionId: item.id, status: "in_progress" }];
    }
    if (item.type === "agentMessage" || item.type === "plan") {
      const gap = this.#followsMessage ? "\n\n" : "";
      this.#followsMessage = true;
      return chunk("agent_message_chunk", gap, item.id);
    }
    const call = toolCallOf(item, false);
    if (call || item.type === "userMessage") this.#followsMessage = false;
    return call ? [{ sessionUpdate: "tool_call", ...call }] : [];
  }

  #stream(kind: ChunkKind, itemId: string, text: string): SessionUpdate[] {
    this.#streamed.set(itemId, (this.#streamed.get(itemId) ?? 0) + text.length);
    return chunk(kind, text, itemId);
  }

  /** Deltas may end early or never come, so the rest of the text follows here. */
  #complete(item: ThreadItem): SessionUpdate[] {
    if (item.id === this.#compaction) return this.#endCompaction("completed");
    const sent = this.#streamed.get(item.id) ?? 0;
    this.#streamed.delete(item.id);
    if (item.type === "agentMessage" || item.type === "plan")
      return chunk("agent_message_chunk", item.text.slice(sent), item.id);
    if (item.type === "reasoning") return chunk("agent_thought_chunk", item.summary.join("\n\n").slice(sent), item.id);
    const call = toolCallOf(item, true);
    return call ? [{ sessionUpdate: "tool_call_update", ...call }] : [];
  }
}
