import { readBody, sendRequest } from "@codex/host";
import { lazy, parseJson, timeoutSignal } from "@codex/protocol";
import * as z from "zod";
import { type Endpoint, resolveEndpoint, type ProviderEnvironment } from "./endpoint.ts";
import { connectionFailure, providerFailure, type ProviderReply } from "./failures.ts";
import { ModelError } from "./model-error.ts";
import type { Provider } from "./providers.ts";
import { renewIfDue } from "./token-renewal.ts";

const TIMEOUT_MS = 2000;
const MAX_LIST_BYTES = 8 * 1024 * 1024;

/** As OpenAI, Together and Gemini write it. */
const ModelList = lazy(() => {
  const ids = z.array(z.object({ id: z.string() })).transform((models) => models.map(({ id }) => id));
  const names = z.array(z.object({ name: z.string() })).transform((models) => models.map(({ name }) => name));
  return z.union([
    z.object({ data: ids.nullable() }).transform(({ data }) => data ?? []),
    ids,
    z.object({ models: names }).transform(({ models }) => models),
  ]);
});

async function readList(endpoint: Endpoint, timeoutMs: number): Promise<ProviderReply & { status: number }> {
  try {
    const response = await sendRequest(endpoint.url, { headers: endpoint.headers, signal: timeoutSignal(timeoutMs) });
    return { status: response.statusCode ?? 0, body: parseJson(await readBody(response, MAX_LIST_BYTES)) };
  } catch (error) {
    const { message, details } = connectionFailure(error, endpoint);
    throw new ModelError(message, { ...details, isUnreachable: true });
  }
}

/** The models that a provider lists at `/models`. Null for a cloud, which has no such list. Throws a `ModelError`. */
export async function fetchModels(
  provider: Provider,
  environment: ProviderEnvironment,
  timeoutMs = TIMEOUT_MS,
): Promise<string[] | null> {
  if (provider.cloud) return null;
  await renewIfDue(provider, environment);
  const isOllamaRoot = provider.wire === "ollama" && !/\/v1\/?$/.test(provider.baseUrl);
  const endpoint = resolveEndpoint(provider, isOllamaRoot ? "v1/models" : "models", environment);
  if (provider.wire === "anthropic") endpoint.url.searchParams.set("limit", "1000");
  if (provider.wire === "gemini") endpoint.url.searchParams.set("pageSize", "1000");
  const reply = await readList(endpoint, timeoutMs);
  const ids = ModelList().safeParse(reply.body).data;
  if (!ids) throw providerFailure(reply, endpoint);
  return ids.map((id) =>
    provider.catalogSection === "gemini" || provider.wire === "gemini" ? id.replace(/^models\//, "") : id,
  );
}

/** The same, or null if the provider gives no list. */
export function servedModels(provider: Provider, environment: ProviderEnvironment): Promise<string[] | null> {
  return fetchModels(provider, environment).catch(() => null);
}
