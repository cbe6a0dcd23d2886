import { HistoryItem, isRecord, lazy, newId, parseJson, tokenUsage } from "@codex/protocol";
import * as z from "zod";
import { type Decoder, type EventBuffer, localId } from "../decoding.ts";
import type { Endpoint } from "../endpoint.ts";
import { cutFailure, providerFailure, refusalFailure, stoppedEarlyFailure } from "../failures.ts";

const Summary = lazy(() => {
  const count = z.number().catch(0);
  const usage = z.object({
    input_tokens: count,
    output_tokens: count,
    input_tokens_details: z.object({ cached_tokens: count, cache_write_tokens: count }).nullish(),
    output_tokens_details: z.object({ reasoning_tokens: count }).nullish(),
    // From gateways.
    cost: z.number().nonnegative().optional().catch(undefined),
  });
  return z.object({
    id: z.string().optional().catch(undefined),
    usage: usage.optional().catch(undefined),
    output: z.array(z.unknown()).catch([]),
    error: z.unknown().optional(),
    end_turn: z.boolean().optional().catch(undefined),
    incomplete_details: z.object({ reason: z.string() }).optional().catch(undefined),
  });
});

type WireEvent = Record<string, unknown>;

/** A refusal is text like any other. */
function withPlainContent(item: WireEvent): WireEvent {
  if (item.type !== "message" || !Array.isArray(item.content)) return item;
  const content = item.content.map((part: unknown) =>
    isRecord(part) && part.type === "refusal" ? { type: "output_text", text: part.refusal } : part,
  );
  return { role: "assistant", ...item, content };
}

/** Reads the events of one response. It skips those that it does not know. */
export class ResponsesDecoder implements Decoder {
  /** Set when the response has completed. */
  responseId: string | undefined;
  readonly items: HistoryItem[] = [];
  readonly #endpoint: Endpoint;
  /** The id of the item now streaming, for servers whose deltas name none. */
  #currentId = localId(newId());
  /** The items that have begun and are not done, by id. Some gateways give each event of one item a new id. */
  readonly #open = new Map<string, { type: unknown; wasAnnounced: boolean }>();

  constructor(endpoint: Endpoint) {
    this.#endpoint = endpoint;
  }

  read(data: string, out: EventBuffer): void {
    const event = parseJson(data);
    if (!isRecord(event)) return;
    out.checkItems(this.#open.size);
    switch (event.type) {
      case "response.output_text.delta":
      case "response.refusal.delta":
        return this.#delta(event, null, out);
      case "response.reasoning_summary_text.delta":
        return this.#delta(event, "summary", out);
      case "response.reasoning_text.delta":
        return this.#delta(event, "content", out);
      case "response.function_call_arguments.delta":
      case "response.custom_tool_call_input.delta":
        return out.countContent(typeof event.delta === "string" ? event.delta.length : 0);
      case "response.output_item.added":
        return this.#announce(event.item);
      case "response.output_item.done":
        return this.#item(event.item, out);
      case "response.completed":
      case "response.incomplete":
      case "response.failed":
        return this.#finish(event, out);
      case "error":
        return this.#fail(event, out);
      default:
        if (event.type === undefined && event.error) this.#fail(event, out);
    }
  }

  end(out: EventBuffer): void {
    out.push({ type: "failed", error: cutFailure(this.#endpoint) });
  }

  #announce(item: unknown): void {
    if (!isRecord(item) || typeof item.id !== "string") return;
    this.#currentId = item.id;
    this.#open.set(item.id, { type: item.type, wasAnnounced: true });
  }

  #idOfDelta(named: string, type: "message" | "reasoning"): string {
    if (this.#open.has(named)) return named;
    const [announced] = [...this.#open].findLast(([, item]) => item.type === type && item.wasAnnounced) ?? [];
    if (announced === undefined) this.#open.set(named, { type, wasAnnounced: false });
    return announced ?? named;
  }

  /** The id under which a finished item has streamed. */
  #close({ id: given, type }: WireEvent): string {
    const named = typeof given === "string" ? given : this.#currentId;
    const [id] = this.#open.has(named) ? [named] : ([...this.#open].find(([, item]) => item.type === type) ?? [named]);
    this.#open.delete(id);
    return id;
  }

  /** Deltas are checked by hand: a long reply has tens of thousands. */
  #delta(event: WireEvent, part: "summary" | "content" | null, out: EventBuffer): void {
    const { delta } = event;
    if (typeof delta !== "string" || delta === "") return;
    const named = typeof event.item_id === "string" ? event.item_id : this.#currentId;
    const id = this.#idOfDelta(named, part === null ? "message" : "reasoning");
    if (part === null) return out.push({ type: "textDelta", id, delta });
    const index = event[`${part}_index`];
    out.push({ type: "reasoningDelta", id, delta, part, index: typeof index === "number" ? index : 0 });
  }

  #item(wire: unknown, out: EventBuffer): void {
    if (!isRecord(wire)) return;
    const item = HistoryItem().safeParse(withPlainContent({ ...wire, id: this.#close(wire) })).data;
    this.#currentId = localId(newId());
    if (!item) {
      return out.push({ type: "notice", message: `Skipped a "${String(wire.type)}" item that could not be read.` });
    }
    if (item.type === "reasoning") item.provider = this.#endpoint.provider.id;
    this.items.push(item);
    out.push({ type: "item", item });
  }

  #finish(event: WireEvent, out: EventBuffer): void {
    const response = Summary().parse(isRecord(event.response) ? event.response : {});
    if (event.type === "response.failed") return this.#fail({ error: response.error }, out);
    const usage = tokenUsage({
      inputTokens: response.usage?.input_tokens,
      cachedInputTokens: response.usage?.input_tokens_details?.cached_tokens,
      cacheWriteInputTokens: response.usage?.input_tokens_details?.cache_write_tokens,
      outputTokens: response.usage?.output_tokens,
      reasoningOutputTokens: response.usage?.output_tokens_details?.reasoning_tokens,
    });
    const spent = { usage, costUsd: response.usage?.cost };
    if (event.type === "response.incomplete") {
      const reason = response.incomplete_details?.reason ?? "incomplete";
      const error = reason === "content_filter" ? refusalFailure(this.#endpoint, reason) : stoppedEarlyFailure(reason);
      return out.push({ type: "failed", error, ...spent });
    }
    // Some servers give their items only here.
    if (this.items.length === 0) for (const item of response.output) this.#item(item, out);
    this.responseId = response.id;
    out.push({ type: "completed", ...spent, ...(response.end_turn === false && { hasMore: true }) });
  }

  #fail(event: WireEvent, out: EventBuffer): void {
    const status = typeof event.status === "number" ? event.status : undefined;
    const pairs = Object.entries(isRecord(event.headers) ? event.headers : {});
    const headers = Object.fromEntries(pairs.map(([name, value]) => [name.toLowerCase(), String(value)]));
    out.push({ type: "failed", error: providerFailure({ status, headers, body: event }, this.#endpoint) });
  }
}
