import { isJson, joinTexts, type Json, objectsIn, textIn } from "../json.ts";
import { chatRules } from "../rules/chat.ts";
import type { CallStep, ErrorStep, SayStep, Usage } from "../steps.ts";
import { type ReplyWriter, type Send } from "../wire.ts";
import type { RequestView, Wire } from "../wire.ts";

class ChatWriter implements ReplyWriter {
  readonly #send: Send;
  readonly #header: Json;
  #callCount = 0;

  constructor(send: Send, replyId: string) {
    this.#send = send;
    this.#header = { id: `chatcmpl-${replyId}`, object: "chat.completion.chunk" };
  }

  begin(): void {
    this.#delta({ role: "assistant" });
  }

  say({ deltas }: SayStep): void {
    for (const content of deltas) this.#delta({ content });
  }

  think(text: string): void {
    this.#delta({ reasoning_content: text });
  }

  call({ name, arguments: text }: CallStep, id: string): void {
    const index = this.#callCount++;
    this.#delta({ tool_calls: [{ index, id, type: "function", function: { name, arguments: "" } }] });
    this.#delta({ tool_calls: [{ index, function: { arguments: text } }] });
  }

  search(): void {
    throw new Error("Chat Completions has no hosted search, so searchWeb() cannot answer this request.");
  }

  complete({ input, output, cached }: Usage): void {
    this.#delta({}, this.#callCount > 0 ? "tool_calls" : "stop");
    const usage = {
      prompt_tokens: input,
      prompt_tokens_details: { cached_tokens: cached },
      completion_tokens: output,
      total_tokens: input + output,
    };
    this.#send({ ...this.#header, choices: [], usage });
    this.#send("[DONE]");
  }

  #delta(delta: Json, finishReason: string | null = null): void {
    this.#send({ ...this.#header, choices: [{ index: 0, delta, finish_reason: finishReason }] });
  }
}

function functionsIn(list: unknown): Json[] {
  return objectsIn(list)
    .map((entry) => entry.function)
    .filter(isJson);
}

function viewOf(body: Json): RequestView {
  const messages = objectsIn(body.messages);
  const texts = messages.flatMap((message) => [
    message.reasoning_content,
    textIn(message.content),
    ...functionsIn(message.tool_calls).map((call) => call.arguments),
  ]);
  return {
    toolResults: messages.filter((message) => message.role === "tool").map((message) => textIn(message.content)),
    toolNames: functionsIn(body.tools).map((tool) => String(tool.name)),
    text: joinTexts(texts),
  };
}

export const chatWire: Wire = {
  path: /\/chat\/completions$/,
  rules: chatRules,
  read: (body) => ({ view: viewOf(body), body, writer: (send, replyId) => new ChatWriter(send, replyId) }),
  errorBody: ({ message, code }: ErrorStep) => ({ error: { message, code } }),
  errorEvent: ({ message, code, status }: ErrorStep) => ({ error: { message, code: code ?? status } }),
};
