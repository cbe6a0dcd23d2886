import { readBody, sendRequest } from "@codex/host";
import { lazy, parseJson, timeoutSignal } from "@codex/protocol";
import * as z from "zod";
import { resolveEndpoint, type ProviderEnvironment } from "./endpoint.ts";
import type { Provider } from "./providers.ts";
import { renewIfDue } from "./token-renewal.ts";

const TIMEOUT_MS = 2000;
const MAX_LIST_BYTES = 8 * 1024 * 1024;

const ModelList = lazy(() => z.object({ data: z.array(z.object({ id: z.string() })).nullable() }));

/** The models that a provider lists at `/models`, or null if it gives no such list. */
export async function servedModels(provider: Provider, environment: ProviderEnvironment): Promise<string[] | null> {
  try {
    await renewIfDue(provider, environment);
    const isOllamaRoot = provider.wire === "ollama" && !/\/v1\/?$/.test(provider.baseUrl);
    const { url, headers } = resolveEndpoint(provider, isOllamaRoot ? "v1/models" : "models", environment);
    if (provider.wire === "anthropic") url.searchParams.set("limit", "1000");
    const response = await sendRequest(url, { headers, signal: timeoutSignal(TIMEOUT_MS) });
    const { data } = ModelList().parse(parseJson(await readBody(response, MAX_LIST_BYTES)));
    return (data ?? []).map(({ id }) => (provider.id === "gemini" ? id.replace(/^models\//, "") : id));
  } catch {
    return null;
  }
}
