import { decode, settle } from "../decoding.ts";
import { resolveEndpoint, type ProviderEnvironment } from "../endpoint.ts";
import { postForEvents } from "../http/event-stream.ts";
import type { ModelConnection, ModelEvent, ModelRequest } from "../model.ts";
import { probeModelList } from "../probe.ts";
import type { Provider } from "../providers.ts";
import { AnthropicDecoder } from "./decoder.ts";
import { anthropicBody } from "./request.ts";

export function connectAnthropic(provider: Provider, surroundings: ProviderEnvironment): ModelConnection {
  async function* attempt(request: ModelRequest, signal: AbortSignal): AsyncGenerator<ModelEvent> {
    const endpoint = resolveEndpoint(provider, "messages", surroundings);
    yield* decode(postForEvents(endpoint, anthropicBody(request), signal), new AnthropicDecoder(endpoint));
  }

  return {
    stream: (request, signal) => settle(() => attempt(request, signal), signal),
    probe: (model) => probeModelList(provider, model, surroundings),
    close: () => {},
  };
}
