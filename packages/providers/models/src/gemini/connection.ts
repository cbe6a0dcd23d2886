import { isToolCall } from "@codex/protocol";
import { decode } from "../decoding.ts";
import { type Endpoint, type ProviderEnvironment, resolveEndpoint } from "../endpoint.ts";
import { readEvents } from "../http/event-stream.ts";
import type { ReplyBody } from "../http/post.ts";
import { sdkFetch } from "../http/sdk-fetch.ts";
import type { ModelConnection, ModelEvent, ModelRequest } from "../model.ts";
import type { Provider } from "../providers.ts";
import { type Quirks, streamWithQuirks } from "../quirks.ts";
import { GeminiDecoder } from "./decoder.ts";
import { GoogleGenAI } from "./genai.lazy.ts";
import { geminiParameters } from "./request.ts";

/** Google's SDK makes the request. We read the reply ourselves, under the limits that every wire has. */
async function post(
  endpoint: Endpoint,
  request: ModelRequest,
  quirks: Quirks,
  signal: AbortSignal,
): Promise<ReplyBody> {
  const sender = sdkFetch(endpoint, signal, () => new Response(""));
  const client = new GoogleGenAI({
    apiKey: "unused",
    httpOptions: {
      baseUrl: endpoint.baseUrl,
      apiVersion: "",
      extraBody: request.tuning?.extraParams,
      // The endpoint's headers replace the SDK's, since they have the key in the form that this provider takes.
      fetch: (address, init) => sender.fetch(address, { body: init?.body }),
    },
  });
  const parameters = geminiParameters(request, endpoint.provider.id, quirks);
  const fault = await client.models.generateContentStream(parameters).catch((error: unknown) => error);
  if (!sender.reply) throw fault;
  return sender.reply;
}

export function connectGemini(provider: Provider, environment: ProviderEnvironment): ModelConnection {
  async function* send(request: ModelRequest, quirks: Quirks, signal: AbortSignal): AsyncGenerator<ModelEvent> {
    const endpoint = resolveEndpoint(provider, "models", environment);
    const usedCallIds = new Set(request.input.filter(isToolCall).map((call) => call.call_id));
    const reply = await post(endpoint, request, quirks, signal);
    yield* decode(readEvents(reply, endpoint), new GeminiDecoder(endpoint, usedCallIds));
  }

  return {
    stream: streamWithQuirks({
      known: () => provider.quirks,
      body: (request, quirks) => geminiParameters(request, provider.id, quirks),
      send,
    }),
    close: () => {},
  };
}
