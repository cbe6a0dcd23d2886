import type { ModelEvent } from "@codex/models";
import {
  type HistoryItem,
  type HistoryItemOf,
  isToolCall,
  type ItemOf,
  newId,
  textMessage,
  textOf,
  type ToolCall,
  webSearchAction,
} from "@codex/protocol";
import type { History } from "../history.ts";
import type { ActiveTurn } from "./active-turn.ts";

type TextItem = ItemOf<"agentMessage" | "reasoning">;
type EventOf<Type extends ModelEvent["type"]> = Extract<ModelEvent, { type: Type }>;
type Said = HistoryItemOf<"message" | "reasoning">;

function emptyItem(type: TextItem["type"], id: string): TextItem {
  return type === "agentMessage" ? { type, id, text: "", phase: null } : { type, id, summary: [], content: [] };
}

function finalItem(said: Said, id: string): TextItem {
  if (said.type === "message") {
    const phase = said.phase === "commentary" || said.phase === "final_answer" ? said.phase : null;
    return { type: "agentMessage", id, text: textOf(said.content, ""), phase };
  }
  const summary = said.summary.map((part) => part.text);
  return { type: "reasoning", id, summary, content: said.content?.map((part) => part.text) ?? [] };
}

function searchItem({ id, action }: HistoryItemOf<"web_search_call">): ItemOf<"webSearch"> {
  return {
    type: "webSearch",
    id: id ?? newId(),
    query: action?.query ?? action?.url ?? "",
    action: webSearchAction(action),
  };
}

/**
 * Turns the events of one model response into items and history. The newest message is held back until something
 * follows it: if the stream is cut there, the retry says it again, and it must not stand twice.
 */
export class Reply {
  readonly calls: ToolCall[] = [];
  readonly #turn: ActiveTurn;
  readonly #history: History;
  /** By the provider's id. Ours differ, because some providers use the same ids in every response. */
  readonly #streaming = new Map<string, TextItem>();
  #held: { said: Said; item: TextItem } | null = null;

  constructor(turn: ActiveTurn, history: History) {
    this.#turn = turn;
    this.#history = history;
  }

  addText({ id, delta }: EventOf<"textDelta">): void {
    const item = this.#open(id, "agentMessage");
    if (item.type !== "agentMessage") return;
    item.text += delta;
    this.#turn.notify("item/agentMessage/delta", { ...this.#turn.ref, itemId: item.id, delta });
  }

  addReasoning({ id, delta, part, index }: EventOf<"reasoningDelta">): void {
    const item = this.#open(id, "reasoning");
    if (item.type !== "reasoning") return;
    const parts = item[part];
    const position = Math.min(index, parts.length);
    const ref = { ...this.#turn.ref, itemId: item.id };
    if (part === "summary" && position === parts.length) {
      this.#turn.notify("item/reasoning/summaryPartAdded", { ...ref, summaryIndex: position });
    }
    parts[position] = (parts[position] ?? "") + delta;
    if (part === "summary")
      this.#turn.notify("item/reasoning/summaryTextDelta", { ...ref, delta, summaryIndex: position });
    else this.#turn.notify("item/reasoning/textDelta", { ...ref, delta, contentIndex: position });
  }

  addItem(item: HistoryItem): void {
    this.#release();
    if (item.type === "message" || item.type === "reasoning") {
      const providerId = item.id ?? "";
      const { id } = this.#open(providerId, item.type === "message" ? "agentMessage" : "reasoning");
      this.#streaming.delete(providerId);
      this.#held = { said: item, item: finalItem(item, id) };
      return;
    }
    this.#history.add(item);
    if (isToolCall(item)) this.calls.push(item);
    if (item.type === "web_search_call") this.#turn.addItem(searchItem(item));
  }

  /** The response is over and stands, with whatever text had arrived. */
  keep(): void {
    this.#release();
    for (const item of this.#streaming.values()) {
      if (item.type === "agentMessage") this.#history.add(textMessage("assistant", item.text));
      this.#turn.completeItem(item);
    }
  }

  /** The response will be asked for again. What was held back or unfinished ends as empty. */
  discard(): void {
    const items = [...(this.#held ? [this.#held.item] : []), ...this.#streaming.values()];
    for (const { type, id } of items) this.#turn.closeItem(emptyItem(type, id));
  }

  #open(providerId: string, type: TextItem["type"]): TextItem {
    const known = this.#streaming.get(providerId);
    if (known) return known;
    this.#release();
    const item = emptyItem(type, newId());
    this.#streaming.set(providerId, item);
    this.#turn.startItem(item);
    return item;
  }

  #release(): void {
    if (!this.#held) return;
    this.#history.add(this.#held.said);
    this.#turn.completeItem(this.#held.item);
    this.#held = null;
  }
}
