import { isToolCall } from "@codex/protocol";
import type { ChatCompletionCreateParamsStreaming } from "openai/resources/chat/completions";
import { decode } from "../decoding.ts";
import { resolveEndpoint, type ProviderEnvironment } from "../endpoint.ts";
import { readEvents } from "../http/event-stream.ts";
import type { ModelConnection, ModelEvent, ModelRequest } from "../model.ts";
import { probeModelList } from "../probe.ts";
import type { Provider } from "../providers.ts";
import { type Quirk, type Quirks, streamWithQuirks } from "../quirks.ts";
import { cutPromptWarning, seemsCut } from "./cut-prompt.ts";
import { ChatDecoder } from "./decoder.ts";
import { chatBody } from "./request.ts";

/** Rules that follow a model to every server. Gemini's has to be known ahead, since breaking it gets no refusal. */
function modelQuirks(model: string): Quirk[] {
  if (/gemini|gemma/i.test(model)) return ["mergedRoles"];
  return /stral\b/i.test(model) ? ["nineCharacterIds", "replyAfterResults"] : [];
}

export function connectChat(provider: Provider, environment: ProviderEnvironment): ModelConnection {
  let warnedOfCut = false;

  async function* send(request: ModelRequest, quirks: Quirks, signal: AbortSignal): AsyncGenerator<ModelEvent> {
    const endpoint = resolveEndpoint(provider, "chat/completions", environment);
    const usedCallIds = new Set(request.input.filter(isToolCall).map((call) => call.call_id));
    const decoder = new ChatDecoder(endpoint, usedCallIds, request.model);
    const body = chatBody(request, provider.id, quirks);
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
  }

  return {
    stream: streamWithQuirks({
      known: (model) => [...provider.quirks, ...modelQuirks(model)],
      body: (request, quirks) => chatBody(request, provider.id, quirks),
      send,
    }),
    probe: (model) => probeModelList(provider, model, environment),
    close: () => {},
  };
}
