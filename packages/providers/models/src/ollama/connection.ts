import { type Infer, lazy } from "@codex/protocol";
import * as z from "zod";
import type { ModelFacts } from "../catalog/format.ts";
import { connectChat } from "../chat/connection.ts";
import { decode, catchFailures } from "../decoding.ts";
import { resolveEndpoint, type ProviderEnvironment } from "../endpoint.ts";
import { readJsonLines } from "../http/event-stream.ts";
import { postJson } from "../http/post.ts";
import type { ModelConnection, ModelEvent, ModelRequest } from "../model.ts";
import { fetchJson, TokenCount } from "../probe.ts";
import type { Provider } from "../providers.ts";
import { OllamaDecoder } from "./decoder.ts";
import { ollamaBody } from "./request.ts";

/** Ollama takes memory for the whole window at once, so a larger one has to be asked for. */
const MAX_UNASKED_WINDOW = 32_768;

const ShowResponse = lazy(() =>
  z.object({
    capabilities: z.array(z.string()).nullish(),
    parameters: z.string().nullish(),
    model_info: z.record(z.string(), z.unknown()).nullish(),
  }),
);
type ShowResponse = Infer<typeof ShowResponse>;

function factsOf({ capabilities, parameters, model_info: info }: ShowResponse): ModelFacts {
  const trained = TokenCount().parse(info?.[`${String(info["general.architecture"])}.context_length`]) ?? Infinity;
  const inModelfile = Number(/^num_ctx\s+(\d+)/m.exec(parameters ?? "")?.[1]);
  return {
    contextWindow: Math.min(trained, inModelfile || MAX_UNASKED_WINDOW),
    supportsVision: capabilities?.includes("vision"),
  };
}

export function connectOllama(configured: Provider, environment: ProviderEnvironment): ModelConnection {
  const provider = { ...configured, baseUrl: configured.baseUrl.replace(/\/v1\/?$/, "") };
  const shown = new Map<string, ShowResponse>();
  /** `CODEX_OSS_BASE_URL` may name a server that has only the Chat Completions API. */
  const chat = provider.baseUrl === configured.baseUrl ? null : connectChat(configured, environment);

  async function show(model: string): Promise<ShowResponse | undefined> {
    const facts =
      shown.get(model) ?? ShowResponse().safeParse(await fetchJson(provider, "api/show", environment, { model })).data;
    if (facts) shown.set(model, facts);
    return facts;
  }

  async function* attempt(request: ModelRequest, signal: AbortSignal): AsyncGenerator<ModelEvent> {
    const facts = await show(request.model);
    if (!facts && chat) {
      yield* chat.stream(request, signal);
      return;
    }
    const endpoint = resolveEndpoint(provider, "api/chat", environment);
    const body = ollamaBody(request, provider.id, facts?.capabilities?.includes("thinking") ?? false);
    yield* decode(readJsonLines(await postJson(endpoint, JSON.stringify(body), signal)), new OllamaDecoder(endpoint));
  }

  return {
    stream: (request, signal) => catchFailures(() => attempt(request, signal), signal),
    probe: async (model) => factsOf((await show(model)) ?? {}),
    close: () => {},
  };
}
