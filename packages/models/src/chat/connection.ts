import { isToolCall } from "@codex/protocol";
import { decode, settle } from "../decoding.ts";
import { resolveEndpoint, type Surroundings } from "../endpoint.ts";
import { postForEvents } from "../http/event-stream.ts";
import { ModelError } from "../model-error.ts";
import type { ModelConnection, ModelEvent, ModelRequest } from "../model.ts";
import type { Provider } from "../providers.ts";
import { ChatDecoder } from "./decoder.ts";
import { chatBody } from "./request.ts";

export function connectChat(provider: Provider, surroundings: Surroundings): ModelConnection {
  /** Many chat templates take one system message. The only way to find out is to be refused. */
  let oneSystemMessage = false;

  async function* attempt(request: ModelRequest, signal: AbortSignal): AsyncGenerator<ModelEvent> {
    const endpoint = resolveEndpoint(provider, "chat/completions", surroundings);
    const decoder = new ChatDecoder(endpoint, new Set(request.input.filter(isToolCall).map((call) => call.call_id)));
    try {
      yield* decode(postForEvents(endpoint, chatBody(request, oneSystemMessage), signal), decoder);
    } catch (error) {
      const refusesSystemMessages = error instanceof ModelError && /system (message|role|prompt)/i.test(error.message);
      if (oneSystemMessage || !refusesSystemMessages) throw error;
      oneSystemMessage = true;
      yield* attempt(request, signal);
    }
  }

  return {
    stream: (request, signal) => settle(() => attempt(request, signal), signal),
    close: () => {},
  };
}
