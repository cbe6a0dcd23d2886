import { decode } from "../decoding.ts";
import { resolveEndpoint, type ProviderEnvironment } from "../endpoint.ts";
import { readEvents } from "../http/event-stream.ts";
import { postJson } from "../http/post.ts";
import type { ModelConnection, ModelEvent, ModelRequest } from "../model.ts";
import { probeModelList } from "../probe.ts";
import type { Provider } from "../providers.ts";
import { type Quirks, streamWithQuirks } from "../quirks.ts";
import { type Cloud, postToCloud } from "./cloud.ts";
import { AnthropicDecoder } from "./decoder.ts";
import { anthropicRequest } from "./request.ts";

async function loadCloud({ cloud }: Provider, env: NodeJS.ProcessEnv): Promise<Cloud | null> {
  if (cloud === "bedrock") return (await import("./bedrock.ts")).bedrock(env);
  return cloud === "vertex" ? (await import("./vertex.ts")).vertex(env) : null;
}

export async function connectAnthropic(provider: Provider, environment: ProviderEnvironment): Promise<ModelConnection> {
  const cloud = await loadCloud(provider, environment.env);

  async function* send(request: ModelRequest, quirks: Quirks, signal: AbortSignal): AsyncGenerator<ModelEvent> {
    const { body, betas } = anthropicRequest(request, provider.id, quirks);
    const endpoint = resolveEndpoint(provider, "messages", environment);
    const allBetas = [endpoint.headers["anthropic-beta"], ...betas].filter(Boolean).join(",");
    if (allBetas) endpoint.headers["anthropic-beta"] = allBetas;
    const reply = await (cloud
      ? postToCloud(cloud, endpoint, body, signal)
      : postJson(endpoint, JSON.stringify(body), signal));
    yield* decode(readEvents(reply, endpoint), new AnthropicDecoder(endpoint));
  }

  return {
    stream: streamWithQuirks({
      // Clouds and gateways get Anthropic's betas late, or not at all.
      known: () => [...provider.quirks, ...(provider.catalogSection === "anthropic" ? [] : ["toolsAsText" as const])],
      body: (request, quirks) => anthropicRequest(request, provider.id, quirks).body,
      send,
    }),
    probe: cloud ? undefined : (model) => probeModelList(provider, model, environment),
    close: () => {},
  };
}
