// What all wire formats share: batches of JSON texts in, model events out.
import { errorMessage } from "@codex/protocol";
import { ModelError } from "./model-error.ts";
import type { ModelEvent } from "./model.ts";
import { endlessFailure, MAX_CONTENT_BYTES, MAX_ITEMS } from "./reply-limits.ts";

/** Collects events, and merges text deltas that arrived together, so that the layers above handle fewer events. */
export class EventBuffer {
  #events: ModelEvent[] = [];
  /** True once the stream's last event is in. */
  ended = false;
  #streamedLength = 0;
  /** Counted apart, since finished items repeat what was streamed. */
  #itemsLength = 0;
  #itemCount = 0;

  /** Counts content that a decoder holds back, such as a call's arguments. Throws if the reply is too long. */
  countContent(length: number): void {
    this.#streamedLength += length;
    if (this.#streamedLength > MAX_CONTENT_BYTES) throw endlessFailure("content");
  }

  /** Throws if the reply has too many items, with the `unfinished` ones that a decoder holds. */
  checkItems(unfinished: number): void {
    if (this.#itemCount + unfinished > MAX_ITEMS) throw endlessFailure("items");
  }

  /** Throws if the reply is too long. */
  push(event: ModelEvent): void {
    if (event.type === "textDelta" || event.type === "reasoningDelta") this.countContent(event.delta.length);
    // A notice stands for an item that could not be read.
    if (event.type === "item" || event.type === "notice") this.#countItem(JSON.stringify(event).length);
    const last = this.#events.at(-1);
    if (event.type === "textDelta" && last?.type === "textDelta" && last.id === event.id) last.delta += event.delta;
    else this.#events.push(event);
    this.ended ||= event.type === "completed" || event.type === "failed";
  }

  take(): ModelEvent[] {
    return this.#events.splice(0);
  }

  #countItem(length: number): void {
    this.#itemCount++;
    this.#itemsLength += length;
    this.checkItems(0);
    if (this.#itemsLength > MAX_CONTENT_BYTES) throw endlessFailure("content");
  }
}

export interface Decoder {
  /** Takes one event's data. */
  read(data: string, out: EventBuffer): void;
  /** The data ended before a last event. This must push one. */
  end(out: EventBuffer): void;
}

export async function* decode(batches: AsyncIterable<string[]>, decoder: Decoder): AsyncGenerator<ModelEvent> {
  const out = new EventBuffer();
  for await (const batch of batches) {
    for (const data of batch) {
      if (!out.ended) decoder.read(data, out);
    }
    yield* out.take();
    if (out.ended) return;
  }
  decoder.end(out);
  yield* out.take();
}

/** Runs a stream that may throw, and reports failure or abort as its last event instead. */
export async function* catchFailures(
  start: () => AsyncIterable<ModelEvent> | Iterable<ModelEvent>,
  signal: AbortSignal,
): AsyncGenerator<ModelEvent> {
  try {
    yield* start();
  } catch (error) {
    if (signal.aborted) yield { type: "aborted" };
    else yield { type: "failed", error: error instanceof ModelError ? error : new ModelError(errorMessage(error)) };
  }
}

const LOCAL_ID_PREFIX = "local_";

/** An id for an item that the provider gave none. */
export function localId(uniquePart: string): string {
  return LOCAL_ID_PREFIX + uniquePart;
}

export function isLocalId(id: string | null | undefined): boolean {
  return id?.startsWith(LOCAL_ID_PREFIX) ?? false;
}
