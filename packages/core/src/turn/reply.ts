import type { ModelEvent } from "@codex/models";
import {
  type HistoryItem,
  type HistoryItemOf,
  isToolCall,
  type ItemOf,
  type Message,
  newId,
  textMessage,
  textOf,
  type ToolCall,
  toolOutput,
  webSearchAction,
} from "@codex/protocol";
import type { History } from "../history.ts";
import type { ActiveTurn } from "./active-turn.ts";
import type { StepContext } from "./context.ts";
import type { MessageView } from "./message-view.ts";
import { answerIn, type Split, ThoughtSplitter } from "./thoughts.ts";

type EventOf<Type extends ModelEvent["type"]> = Extract<ModelEvent, { type: Type }>;
type TextItem = ItemOf<"agentMessage" | "reasoning">;

interface StreamingMessage {
  /** As the model wrote it. */
  text: string;
  splitter: ThoughtSplitter;
  /** The text so far, without the thoughts that it began with. */
  answer: string;
  /** Those thoughts, until the answer begins. */
  thought: ItemOf<"reasoning"> | null;
  /** Null until the answer begins, and where messages are not shown. */
  shown: { item: ItemOf<"agentMessage">; view: MessageView } | null;
}

function emptied(item: TextItem): TextItem {
  return item.type === "agentMessage" ? { ...item, text: "" } : { ...item, summary: [], content: [] };
}

function searchItem({ id, action }: HistoryItemOf<"web_search_call">): ItemOf<"webSearch"> {
  const shown = webSearchAction(action);
  const queries = shown.type === "search" ? shown.queries : null;
  return {
    type: "webSearch",
    id: id ?? newId(),
    query: action?.query ?? action?.url ?? queries?.join("; ") ?? "",
    action: shown,
  };
}

/**
 * Turns the events of one model response into items and history. The newest message is held back until something
 * follows it: if the stream is cut there, the retry says it again, and it must not stand twice.
 */
export class Reply {
  readonly calls: ToolCall[] = [];
  readonly #callIds = new Set<string>();
  readonly #turn: ActiveTurn;
  readonly #history: History;
  readonly #newView: StepContext["messageView"];
  /** By the provider's id. Ours differ, because some providers use the same ids in every response. */
  readonly #messages = new Map<string, StreamingMessage>();
  readonly #reasoningItems = new Map<string, ItemOf<"reasoning">>();
  #held: { original: HistoryItem; item: TextItem | undefined } | null = null;

  constructor({ turn, history, messageView }: Pick<StepContext, "turn" | "history" | "messageView">) {
    this.#turn = turn;
    this.#history = history;
    this.#newView = messageView;
  }

  addText({ id, delta }: Pick<EventOf<"textDelta">, "id" | "delta">): void {
    const message = this.#message(id);
    message.text += delta;
    this.#addSplit(message, message.splitter.push(delta));
  }

  addReasoning({ id, delta, part, index }: EventOf<"reasoningDelta">): void {
    const item = this.#reasoningItem(id);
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
    if (item.type === "message") return this.#endMessage(item);
    if (item.type === "reasoning") return this.#endReasoning(item);
    if (isToolCall(item)) return this.#addCall(item);
    this.#history.add(item);
    if (item.type === "web_search_call") this.#turn.addItem(searchItem(item));
  }

  /** Keeps the finished response, with whatever text had arrived. */
  keep(): void {
    this.#release();
    for (const reasoningItem of this.#reasoningItems.values()) this.#turn.completeItem(reasoningItem);
    for (const [id, { text }] of this.#messages) this.addItem({ ...textMessage("assistant", text), id });
    this.#release();
  }

  /** The response will be asked for again. What was held back or unfinished ends as empty. */
  discard(): void {
    const messages = [...this.#messages.values()].flatMap(({ shown }) => shown ?? []);
    for (const { view } of messages) view.end();
    const thoughts = [...this.#reasoningItems.values(), ...[...this.#messages.values()].map(({ thought }) => thought)];
    for (const item of [this.#held?.item, ...thoughts, ...messages.map((shown) => shown.item)]) {
      if (item) this.#turn.closeItem(emptied(item));
    }
  }

  /** The response must not be acted on. Its unfinished text is dropped, and none of its calls will run. */
  abandon(reason: string): void {
    this.discard();
    for (const call of this.calls.splice(0)) this.#history.add(toolOutput(call, `Not run: ${reason}.`));
  }

  /** A result names its call by id, so two calls of one reply cannot share one. */
  #addCall(given: ToolCall): void {
    const call = this.#callIds.has(given.call_id) ? { ...given, call_id: newId() } : given;
    this.#callIds.add(call.call_id);
    this.#history.add(call);
    this.calls.push(call);
  }

  #message(providerId: string): StreamingMessage {
    const known = this.#messages.get(providerId);
    if (known) return known;
    this.#release();
    const message = { text: "", splitter: new ThoughtSplitter(), answer: "", thought: null, shown: null };
    this.#messages.set(providerId, message);
    return message;
  }

  #addSplit(message: StreamingMessage, { thought, answer }: Split): void {
    if (message.thought ? thought : thought.trim()) this.#addThought(message, thought);
    if (!answer) return;
    message.answer += answer;
    this.#beginAnswer(message);
    this.#show(message, message.shown?.view.push(answer));
  }

  #addThought(message: StreamingMessage, delta: string): void {
    if (!message.thought) {
      message.thought = { type: "reasoning", id: newId(), summary: [], content: [] };
      this.#turn.startItem(message.thought);
    }
    const { id: itemId, content } = message.thought;
    content[0] = (content[0] ?? "") + delta;
    this.#turn.notify("item/reasoning/textDelta", { ...this.#turn.ref, itemId, delta, contentIndex: 0 });
  }

  #endThought(message: StreamingMessage): void {
    if (message.thought) this.#turn.completeItem(message.thought);
    message.thought = null;
  }

  #beginAnswer(message: StreamingMessage): void {
    this.#endThought(message);
    if (message.shown || !this.#newView) return;
    message.shown = { item: { type: "agentMessage", id: newId(), text: "", phase: null }, view: this.#newView() };
    this.#turn.startItem(message.shown.item);
  }

  #show({ shown }: StreamingMessage, delta: string | undefined): void {
    if (!shown || !delta) return;
    shown.item.text += delta;
    this.#turn.notify("item/agentMessage/delta", { ...this.#turn.ref, itemId: shown.item.id, delta });
  }

  #endMessage(original: Message): void {
    const id = original.id ?? "";
    const message = this.#message(id);
    const text = textOf(original.content, "");
    // Some servers stream only a part of the text, or none. Where they streamed something else, the whole text counts.
    const continues = text.startsWith(message.text);
    if (continues) this.addText({ id, delta: text.slice(message.text.length) });
    this.#addSplit(message, message.splitter.end());
    const answer = answerIn(text);
    if (answer) this.#beginAnswer(message);
    this.#endThought(message);
    this.#show(message, message.shown?.view.end());
    this.#messages.delete(id);
    const phase = original.phase === "commentary" || original.phase === "final_answer" ? original.phase : null;
    const item = message.shown?.item;
    const anew = answer === message.answer ? undefined : this.#newView?.();
    this.#held = {
      original,
      item: item && { ...item, text: anew ? anew.push(answer) + anew.end() : item.text, phase },
    };
  }

  #reasoningItem(providerId: string): ItemOf<"reasoning"> {
    const known = this.#reasoningItems.get(providerId);
    if (known) return known;
    this.#release();
    const item: ItemOf<"reasoning"> = { type: "reasoning", id: newId(), summary: [], content: [] };
    this.#reasoningItems.set(providerId, item);
    this.#turn.startItem(item);
    return item;
  }

  #endReasoning(original: HistoryItemOf<"reasoning">): void {
    const item = this.#reasoningItem(original.id ?? "");
    this.#reasoningItems.delete(original.id ?? "");
    const summary = original.summary.map((part) => part.text);
    this.#held = { original, item: { ...item, summary, content: original.content?.map((part) => part.text) ?? [] } };
  }

  #release(): void {
    if (!this.#held) return;
    this.#history.add(this.#held.original);
    if (this.#held.item) this.#turn.completeItem(this.#held.item);
    this.#held = null;
  }
}
