import { isToolCall } from "@codex/protocol";
import type { ChatCompletionCreateParamsStreaming } from "openai/resources/chat/completions";
import { decode, catchFailures } from "../decoding.ts";
import { resolveEndpoint, type ProviderEnvironment } from "../endpoint.ts";
import { readEvents } from "../http/event-stream.ts";
import { ModelError } from "../model-error.ts";
import type { ModelConnection, ModelEvent, ModelRequest } from "../model.ts";
import { probeModelList } from "../probe.ts";
import type { Provider } from "../providers.ts";
import { cutPromptWarning, seemsCut } from "./cut-prompt.ts";
import { ChatDecoder } from "./decoder.ts";
import { newQuirkIn, type Quirk } from "./quirks.ts";
import { chatBody } from "./request.ts";

export function connectChat(provider: Provider, environment: ProviderEnvironment): ModelConnection {
  const quirksByModel = new Map<string, Set<Quirk>>();
  let warnedOfCut = false;

  async function* attempt(request: ModelRequest, signal: AbortSignal): AsyncGenerator<ModelEvent> {
    const endpoint = resolveEndpoint(provider, "chat/completions", environment);
    const usedCallIds = new Set(request.input.filter(isToolCall).map((call) => call.call_id));
    const decoder = new ChatDecoder(endpoint, usedCallIds, request.model);
    const quirks = quirksByModel.get(request.model) ?? new Set();
    const body = chatBody(request, quirks);
    try {
      const { postWithOpenAI } = await import("../http/openai-client.ts");
      const reply = await postWithOpenAI(endpoint, signal, ({ chat }, options) =>
        chat.completions.create(body as ChatCompletionCreateParamsStreaming, options),
      );
      for await (const event of decode(readEvents(reply, endpoint), decoder)) {
        if (event.type === "completed" && !warnedOfCut && seemsCut(body, event.usage.inputTokens)) {
          warnedOfCut = true;
          yield { type: "notice", message: cutPromptWarning(provider.name, event.usage.inputTokens) };
        }
        yield event;
      }
    } catch (error) {
      const quirk = error instanceof ModelError ? newQuirkIn(error.message, quirks) : undefined;
      if (!quirk) throw error;
      quirksByModel.set(request.model, new Set([...quirks, quirk]));
      yield* attempt(request, signal);
    }
  }

  return {
    stream: (request, signal) => catchFailures(() => attempt(request, signal), signal),
    probe: (model) => probeModelList(provider, model, environment),
    close: () => {},
  };
}
