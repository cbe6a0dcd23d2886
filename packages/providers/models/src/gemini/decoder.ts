import { lazy, parseJson } from "@codex/protocol";
import * as z from "zod";
import { ChatDecoder } from "../chat/decoder.ts";
import type { Decoder, EventBuffer } from "../decoding.ts";
import type { Endpoint } from "../endpoint.ts";
import { malformedFailure, refusalFailure } from "../failures.ts";

const REFUSED = /^(SAFETY|RECITATION|BLOCKLIST|PROHIBITED_CONTENT|SPII|LANGUAGE|IMAGE_)/;
/** Gemini's finish reasons as Chat Completions has them. Any other means that the reply went wrong. */
const FINISH_REASONS: Record<string, string> = { STOP: "stop", MAX_TOKENS: "length", CONTINUATION: "length" };

const Reply = lazy(() => {
  const text = z.string().optional();
  const count = z.number().default(0);
  const functionCall = z.object({ id: text, name: z.string(), args: z.unknown().default({}) }).optional();
  const part = z.object({ text, thought: z.boolean().optional(), thoughtSignature: text, functionCall });
  const content = z.object({ parts: z.array(part).optional() }).optional();
  return z.object({
    candidates: z.array(z.object({ content, finishReason: text })).optional(),
    promptFeedback: z.object({ blockReason: text }).optional(),
    usageMetadata: z
      .object({
        promptTokenCount: count,
        cachedContentTokenCount: count,
        candidatesTokenCount: count,
        thoughtsTokenCount: count,
      })
      .optional(),
    error: z.unknown().optional(),
  });
});

/** Converts each of Gemini's events to Chat Completions chunks. */
export class GeminiDecoder implements Decoder {
  readonly #endpoint: Endpoint;
  readonly #chat: ChatDecoder;
  #callCount = 0;

  constructor(endpoint: Endpoint, usedCallIds: Set<string>) {
    this.#endpoint = endpoint;
    this.#chat = new ChatDecoder(endpoint, usedCallIds);
  }

  read(data: string, out: EventBuffer): void {
    const reply = Reply().safeParse(parseJson(data)).data;
    if (!reply) return out.push({ type: "failed", error: malformedFailure(this.#endpoint) });
    const { candidates, promptFeedback, usageMetadata: counts, error } = reply;
    const { content, finishReason = "" } = candidates?.[0] ?? {};
    const refusal = promptFeedback?.blockReason ?? REFUSED.exec(finishReason)?.input;
    if (refusal) return out.push({ type: "failed", error: refusalFailure(this.#endpoint, refusal) });
    for (const { text, thought, thoughtSignature, functionCall: call } of content?.parts ?? []) {
      const extra = thoughtSignature && { google: { thought_signature: thoughtSignature } };
      const calls = call && [
        {
          index: this.#callCount++,
          id: call.id,
          function: { name: call.name, arguments: call.args },
          extra_content: extra,
        },
      ];
      const delta = { [thought ? "reasoning_content" : "content"]: text, tool_calls: calls };
      this.#chat.readChunk({ choices: [{ delta }] }, out);
    }
    const usage = counts && {
      prompt_tokens: counts.promptTokenCount,
      cached_tokens: counts.cachedContentTokenCount,
      completion_tokens: counts.candidatesTokenCount + counts.thoughtsTokenCount,
      completion_tokens_details: { reasoning_tokens: counts.thoughtsTokenCount },
    };
    const reason = finishReason && (FINISH_REASONS[finishReason] ?? `error: ${finishReason}`);
    this.#chat.readChunk({ choices: [{ finish_reason: reason }], usage, error }, out);
  }

  end(out: EventBuffer): void {
    this.#chat.end(out);
  }
}
