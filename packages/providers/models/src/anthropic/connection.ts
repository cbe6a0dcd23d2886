import { decode, catchFailures } from "../decoding.ts";
import { resolveEndpoint, type ProviderEnvironment } from "../endpoint.ts";
import { readEvents } from "../http/event-stream.ts";
import { postJson } from "../http/post.ts";
import type { ModelConnection, ModelEvent, ModelRequest } from "../model.ts";
import { probeModelList } from "../probe.ts";
import type { Provider } from "../providers.ts";
import { AnthropicDecoder } from "./decoder.ts";
import { anthropicBody } from "./request.ts";

export function connectAnthropic(provider: Provider, environment: ProviderEnvironment): ModelConnection {
  async function* attempt(request: ModelRequest, signal: AbortSignal): AsyncGenerator<ModelEvent> {
    const endpoint = resolveEndpoint(provider, "messages", environment);
    const reply = await postJson(endpoint, JSON.stringify(anthropicBody(request)), signal);
    yield* decode(readEvents(reply, endpoint), new AnthropicDecoder(endpoint));
  }

  return {
    stream: (request, signal) => catchFailures(() => attempt(request, signal), signal),
    probe: (model) => probeModelList(provider, model, environment),
    close: () => {},
  };
}
