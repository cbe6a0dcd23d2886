import { newId, parseJson, textMessage, tokenUsage } from "@codex/protocol";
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
import type { Spending } from "../model.ts";
import { type CallFragment, Chunk, spendingIn } from "./chunk.ts";
import { joinedDetails } from "./reasoning-details.ts";

/** Finish reasons of a reply that went wrong on the server: OpenRouter's, vLLM's, DeepSeek's and Gemini's. */
const BROKEN_OFF = /^(error|abort|insufficient_system_resource)\b|malformed_function_call/i;
/** OpenAI's, OpenRouter's and Z.ai's. */
const REFUSED = /^(content_filter|refusal|sensitive)/;
/** Z.ai's and Mistral's. */
const OVERFLOWED = /^(model_context_window_exceeded|model_length)$/;

interface Call {
  index: number | null | undefined;
  id: string | null | undefined;
  name: string;
  arguments: string;
  /** Updated as fragments arrive, since reading the end of `arguments` would copy all of it. */
  endsInBrace: boolean;
  extra?: unknown;
}

function hasWholeObject(call: Call): boolean {
  return call.endsInBrace && parseJson(call.arguments) !== undefined;
}

/** Reads the chunks of one Chat Completions reply. */
export class ChatDecoder implements Decoder {
  readonly #endpoint: Endpoint;
  readonly #usedCallIds: Set<string>;
  readonly #model: string;
  readonly #details: unknown[] = [];
  readonly #messageId = localId(newId());
  readonly #calls: Call[] = [];
  #reasoningId = localId(newId());
  #reasoning = "";
  #text = "";
  #finishReason: string | null = null;
  #spending: Spending = { usage: tokenUsage() };

  /** `usedCallIds` are those in the history: some servers number their calls from 0 in every reply. */
  constructor(endpoint: Endpoint, usedCallIds: Set<string>, model = "") {
    this.#model = model;
    this.#endpoint = endpoint;
    this.#usedCallIds = usedCallIds;
  }

  read(data: string, out: EventBuffer): void {
    if (data.trim() === "[DONE]") return this.#finish(out);
    if (data.trim() === "") return;
    const chunk = Chunk().safeParse(parseJson(data)).data;
    if (chunk) this.readChunk(chunk, out);
    else out.push({ type: "failed", error: malformedFailure(this.#endpoint) });
  }

  readChunk(chunk: Chunk, out: EventBuffer): void {
    if (chunk.error) return out.push({ type: "failed", error: providerFailure({ body: chunk }, this.#endpoint) });
    this.#spending = spendingIn(chunk) ?? this.#spending;
    const { delta, finish_reason } = chunk.choices?.[0] ?? {};
    this.#addReasoning(delta?.reasoning_content || delta?.reasoning, out);
    if (delta?.reasoning_details) this.#details.push(delta.reasoning_details);
    for (const { thinking, text } of Array.isArray(delta?.content)
      ? delta.content
      : [{ text: delta?.content || delta?.refusal }]) {
      this.#addReasoning(Array.isArray(thinking) ? thinking.map((part) => part.text).join("") : thinking, out);
      this.#addText(text, out);
    }
    for (const fragment of delta?.tool_calls ?? []) this.#addFragment(fragment, out);
    this.#finishReason = finish_reason || this.#finishReason;
  }

  end(out: EventBuffer): void {
    if (this.#finishReason) this.#finish(out);
    else out.push({ type: "failed", error: cutFailure(this.#endpoint) });
  }

  #addReasoning(delta: string | null | undefined, out: EventBuffer): void {
    if (!delta) return;
    this.#reasoning += delta;
    out.push({ type: "reasoningDelta", id: this.#reasoningId, delta, part: "content", index: 0 });
  }

  #endReasoning(out: EventBuffer): void {
    if (!this.#reasoning) return;
    const content = [{ type: "reasoning_text", text: this.#reasoning }];
    out.push({ type: "item", item: { type: "reasoning", id: this.#reasoningId, summary: [], content } });
    this.#reasoning = "";
    this.#reasoningId = localId(newId());
  }

  #addText(delta: string | null | undefined, out: EventBuffer): void {
    if (!delta) return;
    this.#endReasoning(out);
    this.#text += delta;
    out.push({ type: "textDelta", id: this.#messageId, delta });
  }

  /** The call that a fragment continues. Some servers give no index or id, and some give every call index 0. */
  #callFor({ index, id, function: part }: CallFragment): Call | undefined {
    const candidates = index == null ? this.#calls : this.#calls.filter((call) => call.index === index);
    const last = candidates.at(-1);
    if (!part?.name) return candidates.findLast((call) => id && call.id === id) ?? last;
    if (!last?.name) return last;
    // Some servers repeat the name in every fragment.
    const matchesLast = part.name === last.name && (id ? id === last.id : index != null);
    if (!matchesLast) return undefined;
    const addsNothing = Boolean(id) && !part.arguments;
    return addsNothing || !hasWholeObject(last) ? last : undefined;
  }

  #addFragment(fragment: CallFragment, out: EventBuffer): void {
    let call = this.#callFor(fragment);
    if (!call) {
      call = { index: fragment.index, id: fragment.id, name: "", arguments: "", endsInBrace: false };
      out.checkItems(this.#calls.push(call));
    }
    const piece = fragment.function?.arguments ?? "";
    call.id ||= fragment.id;
    call.extra ??= fragment.extra_content;
    call.name ||= fragment.function?.name ?? "";
    const text = typeof piece === "string" ? piece : JSON.stringify(piece);
    out.countContent(text.length);
    call.arguments += text;
    if (text.trim() !== "") call.endsInBrace = text.trimEnd().endsWith("}");
  }

  #finish(out: EventBuffer): void {
    const reason = this.#finishReason ?? "";
    if (BROKEN_OFF.test(reason)) return out.push({ type: "failed", error: brokenOffFailure(this.#endpoint, reason) });
    this.#endReasoning(out);
    const error = this.#failure(reason);
    if (error) return out.push({ type: "failed", error, ...this.#spending });
    if (this.#text) out.push({ type: "item", item: { ...textMessage("assistant", this.#text), id: this.#messageId } });
    const details = joinedDetails(this.#details);
    for (const [position, { id, name, arguments: text, extra }] of this.#calls.entries()) {
      const callId = id && !this.#usedCallIds.has(id) ? id : `call_${newId().replaceAll("-", "")}`;
      this.#usedCallIds.add(callId);
      out.push({
        type: "item",
        item: {
          type: "function_call",
          call_id: callId,
          name: name || "unnamed",
          arguments: text,
          ...(extra != null && { extra_content: extra }),
          ...(position === 0 && details.length > 0 && { reasoning_details: { model: this.#model, details } }),
        },
      });
    }
    if (reason.startsWith("length"))
      out.push({ type: "failed", error: stoppedEarlyFailure(reason), ...this.#spending });
    else out.push({ type: "completed", ...this.#spending });
  }

  #failure(reason: string): ModelError | null {
    if (REFUSED.test(reason)) return refusalFailure(this.#endpoint, reason);
    return OVERFLOWED.test(reason) ? filledWindowFailure() : null;
  }
}
