import { lazy, parseJson } from "@codex/protocol";
import * as z from "zod";
import { ChatDecoder } from "../chat/decoder.ts";
import type { Decoder, EventBuffer } from "../decoding.ts";
import type { Endpoint } from "../endpoint.ts";
import { malformedFailure } from "../failures.ts";

const Line = lazy(() => {
  const call = z.object({ function: z.object({ name: z.string(), arguments: z.unknown().optional() }) });
  return z.object({
    message: z
      .object({ content: z.string().nullish(), thinking: z.string().nullish(), tool_calls: z.array(call).nullish() })
      .nullish(),
    done: z.boolean().nullish(),
    done_reason: z.string().nullish(),
    prompt_eval_count: z.number().nullish(),
    eval_count: z.number().nullish(),
    error: z.unknown().optional(),
  });
});

/** Converts each of Ollama's lines to a Chat Completions chunk. */
export class OllamaDecoder implements Decoder {
  readonly #endpoint: Endpoint;
  readonly #chat: ChatDecoder;
  #callCount = 0;

  constructor(endpoint: Endpoint) {
    this.#endpoint = endpoint;
    this.#chat = new ChatDecoder(endpoint, new Set());
  }

  read(data: string, out: EventBuffer): void {
    const line = Line().safeParse(parseJson(data)).data;
    if (!line) return out.push({ type: "failed", error: malformedFailure(this.#endpoint) });
    const { message, done, error } = line;
    const calls = message?.tool_calls?.map((call) => ({
      index: this.#callCount++,
      function: { ...call.function, arguments: call.function.arguments ?? {} },
    }));
    const delta = { content: message?.content, reasoning_content: message?.thinking, tool_calls: calls };
    const usage = done ? { prompt_tokens: line.prompt_eval_count ?? 0, completion_tokens: line.eval_count ?? 0 } : null;
    this.#chat.readChunk(
      { choices: [{ delta, finish_reason: done ? (line.done_reason ?? "stop") : null }], usage, error },
      out,
    );
    if (done && !out.ended) this.#chat.end(out);
  }

  end(out: EventBuffer): void {
    this.#chat.end(out);
  }
}
