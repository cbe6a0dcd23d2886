import {
  type HistoryItem,
  type Infer,
  lazy,
  newId,
  parseJson,
  textMessage,
  type TokenUsage,
  tokenUsage,
} from "@codex/protocol";
import * as z from "zod";
import { type Decoder, type EventBuffer, localId } from "../decoding.ts";
import type { Endpoint } from "../endpoint.ts";
import {
  brokenOffFailure,
  cutFailure,
  filledWindowFailure,
  malformedFailure,
  providerFailure,
  refusalFailure,
  stoppedEarlyFailure,
} from "../failures.ts";
import type { ModelError } from "../model-error.ts";

const Usage = lazy(() => {
  const count = z.number().nullish();
  return z.object({
    input_tokens: count,
    cache_read_input_tokens: count,
    cache_creation_input_tokens: count,
    output_tokens: count,
    output_tokens_details: z.object({ thinking_tokens: count }).nullish(),
    // From gateways.
    cost: count.catch(null),
  });
});

const StopDetails = lazy(() =>
  z.object({ category: z.string().nullish(), explanation: z.string().nullish() }).nullish().catch(null),
);

const WireEvent = lazy(() => {
  const text = z.string().nullish();
  const content = { text, thinking: text, signature: text };
  return z.object({
    type: z.string(),
    index: z.number().default(0),
    message: z.object({ usage: Usage().nullish() }).optional().catch(undefined),
    content_block: z
      .object({ ...content, type: z.string(), id: text, name: text, data: text, input: z.unknown().optional() })
      .optional(),
    delta: z.object({ ...content, partial_json: text, stop_reason: text, stop_details: StopDetails() }).optional(),
    usage: Usage().nullish(),
    error: z.unknown().optional(),
  });
});
type WireEvent = Infer<typeof WireEvent>;

interface Block {
  id: string;
  start: NonNullable<WireEvent["content_block"]>;
  /** The text, the thinking or the call's JSON. */
  text: string;
  signature: string;
}

function blockItem({ id, start, text, signature }: Block, provider: string): HistoryItem | null {
  switch (start.type) {
    case "text":
      return text === "" ? null : { ...textMessage("assistant", text), id };
    case "thinking":
      return { type: "reasoning", id, summary: [{ type: "summary_text", text }], signature, provider };
    case "redacted_thinking":
      return { type: "reasoning", id, summary: [], redacted_thinking: start.data, provider };
    case "tool_use":
      return {
        type: "function_call",
        call_id: start.id || id,
        name: start.name || "unnamed",
        arguments: text || JSON.stringify(start.input ?? {}),
      };
    default:
      return null;
  }
}

/** Reads the events of one Messages reply. It skips those that it does not know. */
export class AnthropicDecoder implements Decoder {
  readonly #endpoint: Endpoint;
  readonly #blocks = new Map<number, Block>();
  #counts: Infer<typeof Usage> = {};
  #stopReason: string | null = null;
  #stopDetails: Infer<typeof StopDetails>;
  /** The first call and all after it. No call may run until the reply is known not to end with a refusal. */
  readonly #held: HistoryItem[] = [];

  constructor(endpoint: Endpoint) {
    this.#endpoint = endpoint;
  }

  read(data: string, out: EventBuffer): void {
    if (data.trim() === "" || data === "[DONE]") return;
    const json = parseJson(data);
    const event = WireEvent().safeParse(json).data;
    if (!event || event.type === "error") {
      const isError = z.object({ error: z.unknown().refine(Boolean) }).safeParse(json).success;
      return out.push({
        type: "failed",
        error: isError ? providerFailure({ body: json }, this.#endpoint) : malformedFailure(this.#endpoint),
      });
    }
    this.#count(event.message?.usage ?? event.usage);
    this.#stopReason = event.delta?.stop_reason ?? this.#stopReason;
    this.#stopDetails ??= event.delta?.stop_details;
    if (event.content_block)
      this.#blocks.set(event.index, { id: localId(newId()), start: event.content_block, text: "", signature: "" });
    out.checkItems(this.#blocks.size + this.#held.length);
    if (event.type === "content_block_start" || event.type === "content_block_delta") this.#extend(event, out);
    if (event.type === "content_block_stop") this.#close(event.index, out);
    if (event.type === "message_stop") this.#finish(out);
  }

  end(out: EventBuffer): void {
    if (this.#stopReason) this.#finish(out);
    else out.push({ type: "failed", error: cutFailure(this.#endpoint) });
  }

  /** Later counts replace earlier ones, except those that they leave null. */
  #count(usage: WireEvent["usage"]): void {
    if (usage)
      this.#counts = {
        ...this.#counts,
        ...Object.fromEntries(Object.entries(usage).filter(([, count]) => count != null)),
      };
  }

  #extend({ index, content_block: start, delta: later }: WireEvent, out: EventBuffer): void {
    const block = this.#blocks.get(index);
    const part = later ?? start;
    if (!block || !part) return;
    const delta = part.text ?? part.thinking ?? later?.partial_json ?? "";
    block.text += delta;
    block.signature += part.signature ?? "";
    const isShown = block.start.type === "text" || block.start.type === "thinking";
    out.countContent((isShown ? 0 : delta.length) + (part.signature?.length ?? 0));
    if (delta === "") return;
    if (block.start.type === "text") out.push({ type: "textDelta", id: block.id, delta });
    if (block.start.type === "thinking")
      out.push({ type: "reasoningDelta", id: block.id, delta, part: "summary", index: 0 });
  }

  #close(index: number, out: EventBuffer): void {
    const block = this.#blocks.get(index);
    this.#blocks.delete(index);
    const item = block && blockItem(block, this.#endpoint.provider.id);
    if (item && (item.type === "function_call" || this.#held.length > 0)) this.#held.push(item);
    else if (item) out.push({ type: "item", item });
  }

  #finish(out: EventBuffer): void {
    for (const index of this.#blocks.keys()) this.#close(index, out);
    const reason = this.#stopReason ?? "";
    const spent = { usage: this.#usage(), costUsd: this.#counts.cost ?? undefined };
    const error = this.#failure(reason);
    if (error) return out.push({ type: "failed", error, ...spent });
    for (const item of this.#held) out.push({ type: "item", item });
    if (reason === "max_tokens") return out.push({ type: "failed", error: stoppedEarlyFailure(reason), ...spent });
    out.push({ type: "completed", ...spent, ...(reason === "pause_turn" && { hasMore: true }) });
  }

  #failure(reason: string): ModelError | null {
    const { explanation, category } = this.#stopDetails ?? {};
    if (reason === "model_context_window_exceeded") return filledWindowFailure();
    if (reason === "refusal") return refusalFailure(this.#endpoint, explanation ?? category);
    return reason === "schema_enforcement_failed" ? brokenOffFailure(this.#endpoint, reason) : null;
  }

  /** Anthropic counts cached tokens apart from the others. */
  #usage(): TokenUsage {
    const counts = this.#counts;
    const cachedInputTokens = counts.cache_read_input_tokens ?? 0;
    const cacheWriteInputTokens = counts.cache_creation_input_tokens ?? 0;
    return tokenUsage({
      inputTokens: (counts.input_tokens ?? 0) + cachedInputTokens + cacheWriteInputTokens,
      cachedInputTokens,
      cacheWriteInputTokens,
      outputTokens: counts.output_tokens ?? 0,
      reasoningOutputTokens: counts.output_tokens_details?.thinking_tokens ?? 0,
    });
  }
}
