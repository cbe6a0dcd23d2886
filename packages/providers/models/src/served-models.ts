import { readBody, sendRequest } from "@codex/host";
import { lazy, parseJson, timeoutSignal } from "@codex/protocol";
import * as z from "zod";
import { resolveEndpoint, type ProviderEnvironment } from "./endpoint.ts";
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

/** The models that a provider lists at `/models`, or null if it gives no such list. */
export async function servedModels(provider: Provider, environment: ProviderEnvironment): Promise<string[] | null> {
  if (provider.cloud) return null;
  try {
    await renewIfDue(provider, environment);
    const isOllamaRoot = provider.wire === "ollama" && !/\/v1\/?$/.test(provider.baseUrl);
    const { url, headers } = resolveEndpoint(provider, isOllamaRoot ? "v1/models" : "models", environment);
    if (provider.wire === "anthropic") url.searchParams.set("limit", "1000");
    if (provider.wire === "gemini") url.searchParams.set("pageSize", "1000");
    const response = await sendRequest(url, { headers, signal: timeoutSignal(TIMEOUT_MS) });
    const ids = ModelList().parse(parseJson(await readBody(response, MAX_LIST_BYTES)));
    return ids.map((id) =>
      provider.catalogSection === "gemini" || provider.wire === "gemini" ? id.replace(/^models\//, "") : id,
    );
  } catch {
    return null;
  }
}
