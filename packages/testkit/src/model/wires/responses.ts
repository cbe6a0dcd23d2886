import { joinTexts, type Json, objectsIn, textIn } from "../json.ts";
import { responsesRules } from "../rules/responses.ts";
import type { CallStep, ErrorStep, SayStep, Usage } from "../steps.ts";
import { type Exchange, type ReplyWriter, type Send } from "../wire.ts";
import type { RequestView, Wire } from "../wire.ts";

type OnComplete = (responseId: string, output: Json[]) => void;

class ResponsesWriter implements ReplyWriter {
  readonly #output: Json[] = [];
  readonly #send: Send;
  readonly #id: string;
  readonly #tools: Json[];
  readonly #onComplete: OnComplete | undefined;

  constructor(send: Send, replyId: string, tools: Json[], onComplete?: OnComplete) {
    this.#send = send;
    this.#id = `resp_${replyId}`;
    this.#tools = tools;
    this.#onComplete = onComplete;
  }

  begin(): void {
    this.#send({ type: "response.created", response: { id: this.#id, status: "in_progress" } });
  }

  say({ text, deltas, phase }: SayStep): void {
    const events = deltas.map((delta) => ({ type: "response.output_text.delta", content_index: 0, delta }));
    const start = { type: "message", role: "assistant", phase, content: [] };
    this.#item(start, events, { content: [{ type: "output_text", text }] });
  }

  think(text: string): void {
    const events = [{ type: "response.reasoning_summary_text.delta", summary_index: 0, delta: text }];
    this.#item({ type: "reasoning", summary: [] }, events, {
      summary: [{ type: "summary_text", text }],
      encrypted_content: Buffer.from(text).toString("base64"),
    });
  }

  call({ name, arguments: text, freeform }: CallStep, callId: string): void {
    const isCustom = this.#tools.some((tool) => tool.type === "custom" && tool.name === name);
    if (isCustom && freeform !== undefined) {
      const events = [{ type: "response.custom_tool_call_input.delta", delta: freeform }];
      this.#item({ type: "custom_tool_call", call_id: callId, name, input: "" }, events, { input: freeform });
    } else {
      const events = [{ type: "response.function_call_arguments.delta", delta: text }];
      this.#item({ type: "function_call", call_id: callId, name, arguments: "" }, events, { arguments: text });
    }
  }

  search(query: string): void {
    const end = { status: "completed", action: { type: "search", query } };
    this.#item({ type: "web_search_call", status: "in_progress" }, [], end);
  }

  complete({ input, output, cached }: Usage): void {
    const usage = {
      input_tokens: input,
      input_tokens_details: { cached_tokens: cached },
      output_tokens: output,
      output_tokens_details: { reasoning_tokens: 0 },
      total_tokens: input + output,
    };
    this.#onComplete?.(this.#id, this.#output);
    const response = { id: this.#id, status: "completed", output: this.#output, usage };
    this.#send({ type: "response.completed", response });
  }

  #item(start: Json, deltas: Json[], end: Json): void {
    const index = this.#output.length;
    const id = `${this.#id}_item_${index}`;
    const item = { id, ...start, ...end };
    this.#send({ type: "response.output_item.added", output_index: index, item: { id, ...start } });
    for (const delta of deltas) this.#send({ ...delta, item_id: id, output_index: index });
    this.#send({ type: "response.output_item.done", output_index: index, item });
    this.#output.push(item);
  }
}

/** Those of the request, and those in its input, out of their namespaces. */
function toolsOf(body: Json, input: Json[]): Json[] {
  const added = input.flatMap((item) => (item.type === "additional_tools" ? objectsIn(item.tools) : []));
  return [
    ...objectsIn(body.tools),
    ...added.flatMap((tool) => (tool.type === "namespace" ? objectsIn(tool.tools) : [tool])),
  ];
}

function viewOf(body: Json, input: Json[]): RequestView {
  const texts = input.flatMap((item) => [item.content, item.summary, item.arguments, item.input, item.output]);
  return {
    toolResults: input.filter((item) => String(item.type).endsWith("_output")).map((item) => textIn(item.output)),
    toolNames: toolsOf(body, input).map((tool) => String(tool.name ?? tool.type)),
    text: joinTexts([body.instructions, ...texts].map(textIn)),
  };
}

function exchange(body: Json, input: Json[], onComplete?: OnComplete): Exchange {
  return {
    view: viewOf(body, input),
    body: { ...body, input },
    writer: (send, replyId) => new ResponsesWriter(send, replyId, toolsOf(body, input), onComplete),
  };
}

function errorBody({ message, code }: ErrorStep): Json {
  return { error: { message, code } };
}

export const responsesWire: Wire = {
  path: /\/responses$/,
  rules: responsesRules,
  read: (body) => exchange(body, objectsIn(body.input)),
  errorBody,
  errorEvent: (step) => ({ type: "error", status: step.status, headers: step.headers, ...errorBody(step) }),
};

/** What one WebSocket remembers: its last response, which the next request may continue. */
export class SocketMemory {
  #last: { id: string; items: Json[] } | null = null;

  /** Null if the request continues a response that is not the last on this socket. */
  read(body: Json): Exchange | null {
    const previous = body.previous_response_id;
    if (previous != null && previous !== this.#last?.id) return null;
    const earlier = previous == null ? [] : (this.#last?.items ?? []);
    const input = [...earlier, ...objectsIn(body.input)];
    return exchange(body, input, (id, output) => {
      this.#last = { id, items: [...input, ...output] };
    });
  }
}
