import { isToolCall } from "@codex/protocol";
import { decode, settle } from "../decoding.ts";
import { resolveEndpoint, type Surroundings } from "../endpoint.ts";
import { postForEvents } from "../http/event-stream.ts";
import { ModelError } from "../model-error.ts";
import type { ModelConnection, ModelEvent, ModelRequest } from "../model.ts";
import { probeModelList } from "../probe.ts";
import type { Provider } from "../providers.ts";
import { cutPromptWarning, seemsCut } from "./cut-prompt.ts";
import { ChatDecoder } from "./decoder.ts";
import { chatBody } from "./request.ts";

const TEMPLATE_REFUSAL = /system (message|role|prompt)|roles must alternate/i;

export function connectChat(provider: Provider, surroundings: Surroundings): ModelConnection {
  /** Many chat templates refuse two messages in a row from one role. The only way to find out is to be refused. */
  let mergeRoles = false;
  let warnedOfCut = false;

  async function* attempt(request: ModelRequest, signal: AbortSignal): AsyncGenerator<ModelEvent> {
    const endpoint = resolveEndpoint(provider, "chat/completions", surroundings);
    const decoder = new ChatDecoder(endpoint, new Set(request.input.filter(isToolCall).map((call) => call.call_id)));
    const body = chatBody(request, mergeRoles);
    try {
      for await (const event of decode(postForEvents(endpoint, body, signal), decoder)) {
        if (event.type === "completed" && !warnedOfCut && seemsCut(body, event.usage.inputTokens)) {
          warnedOfCut = true;
          yield { type: "notice", message: cutPromptWarning(provider.name, event.usage.inputTokens) };
        }
        yield event;
      }
    } catch (error) {
      if (mergeRoles || !(error instanceof ModelError && TEMPLATE_REFUSAL.test(error.message))) throw error;
      mergeRoles = true;
      yield* attempt(request, signal);
    }
  }

  return {
    stream: (request, signal) => settle(() => attempt(request, signal), signal),
    probe: (model) => probeModelList(provider, model, surroundings),
    close: () => {},
  };
}
