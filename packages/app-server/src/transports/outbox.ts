import { isRecord, type NotificationMethod, type RpcMessage } from "@codex/protocol";

/** Where a transport takes serialised messages. */
export interface Sink {
  /** Calls `written` once the system has taken the text, or never will. */
  write(text: string, written: () => void): void;
  /** Ends the connection to a client that has stopped reading. */
  abandon(): void;
}

/** In characters. */
export interface OutboxLimits {
  /** Handed to the sink and not yet written. Beyond it, messages wait here, where they can be merged. */
  window: number;
  /** With more than this waiting, deltas are dropped. */
  deltas: number;
  /** With more than this waiting behind the largest message, the client is abandoned. */
  total: number;
}

const MB = 1024 * 1024;
const LIMITS: OutboxLimits = { window: MB / 4, deltas: 8 * MB, total: 64 * MB };

/** Deltas whose text `item/completed` gives again. */
const DELTAS = new Set<string>([
  "item/agentMessage/delta",
  "item/plan/delta",
  "item/reasoning/summaryTextDelta",
  "item/reasoning/textDelta",
  "item/commandExecution/outputDelta",
] satisfies NotificationMethod[]);

interface Delta {
  method: string;
  params: { threadId: string; turnId: string; itemId: string; delta: string };
}

interface Waiting {
  /**
   * Serialised at once, since the server keeps changing objects that it has sent. A delta stays an object, so that
   * later ones can be appended.
   */
  content: string | Delta;
  size: number;
}

function isDelta(message: RpcMessage): message is Delta {
  return "method" in message && DELTAS.has(message.method);
}

function paramsOf(message: RpcMessage, method: NotificationMethod): Record<string, unknown> | null {
  return "method" in message && message.method === method && isRecord(message.params) ? message.params : null;
}

/**
 * What one client has yet to read. Sending never blocks, so a slow client holds up nobody. It gets every message in
 * order, except that its deltas are merged or end early, and a turn's diff replaces one that is still waiting.
 */
export class Outbox {
  readonly #sink: Sink;
  readonly #limits: OutboxLimits;
  readonly #waiting = new Set<Waiting>();
  /** The queued deltas that can still be appended to, by the text that they continue. Any other message ends that. */
  readonly #growing = new Map<string, { entry: Waiting; delta: Delta }>();
  readonly #diffs = new Map<unknown, Waiting>();
  /** By thread, the items that lost a delta. They get no more, so that a client's text has no gap. */
  readonly #truncatedItems = new Map<unknown, Set<string>>();
  #waitingSize = 0;
  #largestSize = 0;
  #unwrittenSize = 0;
  #isOpen = true;
  #onEmpty: () => void = () => {};

  constructor(sink: Sink, limits = LIMITS) {
    this.#sink = sink;
    this.#limits = limits;
  }

  send(message: RpcMessage): void {
    if (!this.#isOpen) return;
    if (isDelta(message)) this.#addDelta(message);
    else this.#addWhole(message);
    this.#pump();
    if (this.#waitingSize - this.#largestSize <= this.#limits.total) return;
    this.discard();
    this.#sink.abandon();
  }

  /** Resolves when all has been written or discarded. */
  flushed(): Promise<void> {
    return new Promise((resolve) => {
      this.#onEmpty = resolve;
      this.#pump();
    });
  }

  /** For a client that has gone. */
  discard(): void {
    this.#isOpen = false;
    for (const entry of this.#waiting) this.#remove(entry);
    this.#pump();
  }

  #addDelta({ method, params }: Delta): void {
    const { threadId, itemId } = params;
    const truncatedItems = this.#truncatedItems.get(threadId);
    if (truncatedItems?.has(itemId) || this.#waitingSize > this.#limits.deltas) {
      this.#truncatedItems.set(threadId, (truncatedItems ?? new Set<string>()).add(itemId));
      return;
    }
    if (this.#hasRoom()) return this.#write(JSON.stringify({ method, params }));

    const key = JSON.stringify([method, { ...params, delta: null }]);
    const growing = this.#growing.get(key);
    if (growing && this.#waiting.has(growing.entry)) {
      growing.delta.params.delta += params.delta;
      growing.entry.size += params.delta.length;
      this.#waitingSize += params.delta.length;
    } else {
      const delta = { method, params: { ...params } };
      this.#growing.set(key, { delta, entry: this.#append(delta, key.length + params.delta.length) });
    }
  }

  #addWhole(message: RpcMessage): void {
    const text = JSON.stringify(message);
    const entry = this.#append(text, text.length);
    this.#growing.clear();
    this.#truncatedItems.delete(paramsOf(message, "turn/completed")?.threadId);
    const diff = paramsOf(message, "turn/diff/updated");
    if (!diff) return;
    const outdated = this.#diffs.get(diff.turnId);
    if (outdated) this.#remove(outdated);
    this.#diffs.set(diff.turnId, entry);
  }

  #append(content: string | Delta, size: number): Waiting {
    const entry = { content, size };
    this.#waiting.add(entry);
    this.#waitingSize += size;
    this.#largestSize = Math.max(this.#largestSize, size);
    return entry;
  }

  #remove(entry: Waiting): void {
    if (this.#waiting.delete(entry)) this.#waitingSize -= entry.size;
  }

  #hasRoom(): boolean {
    return this.#waiting.size === 0 && this.#unwrittenSize < this.#limits.window;
  }

  #pump(): void {
    for (const entry of this.#waiting) {
      if (this.#unwrittenSize >= this.#limits.window) return;
      this.#remove(entry);
      this.#write(typeof entry.content === "string" ? entry.content : JSON.stringify(entry.content));
    }
    this.#largestSize = 0;
    this.#growing.clear();
    this.#diffs.clear();
    if (this.#unwrittenSize === 0 || !this.#isOpen) this.#onEmpty();
  }

  #write(text: string): void {
    const size = text.length;
    this.#unwrittenSize += size;
    this.#sink.write(text, () => {
      this.#unwrittenSize -= size;
      this.#pump();
    });
  }
}
