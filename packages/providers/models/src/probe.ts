// Asks a server about a model that the catalog does not know.
import { readBody, sendRequest } from "@codex/host";
import { lazy, parseJson, timeoutSignal } from "@codex/protocol";
import * as z from "zod";
import { resolveEndpoint, type ProviderEnvironment } from "./endpoint.ts";
import type { ModelFacts } from "./catalog/format.ts";
import type { Provider } from "./providers.ts";
import { renewIfDue } from "./token-renewal.ts";

const TIMEOUT_MS = 3000;
const MAX_BYTES = 8 * 1024 * 1024;

export const TokenCount = lazy(() => z.number().int().positive().optional().catch(undefined));

/** Each kind of server has its own names. In order: OpenRouter, vLLM, Anthropic, LM Studio, llama.cpp. */
const Entry = lazy(() => {
  const count = TokenCount();
  const perToken = z.coerce.number().nonnegative();
  return z.object({
    id: z.string(),
    context_length: count,
    top_provider: z.object({ max_completion_tokens: count }).optional().catch(undefined),
    architecture: z
      .object({ input_modalities: z.array(z.string()) })
      .optional()
      .catch(undefined),
    pricing: z
      .object({
        prompt: perToken,
        completion: perToken,
        input_cache_read: perToken.optional(),
        input_cache_write: perToken.optional(),
      })
      .optional()
      .catch(undefined),
    max_model_len: count,
    max_input_tokens: count,
    max_tokens: count,
    loaded_context_length: count,
    meta: z.object({ n_ctx: count, n_ctx_train: count }).optional().catch(undefined),
  });
});

const LlamaProps = lazy(() => z.object({ default_generation_settings: z.object({ n_ctx: TokenCount() }) }));

/** Undefined if the server gives no JSON in time. With a `body`, it is a POST. */
export async function fetchJson(
  provider: Provider,
  path: string,
  environment: ProviderEnvironment,
  body?: object,
): Promise<unknown> {
  try {
    await renewIfDue(provider, environment);
    const { url, headers } = resolveEndpoint(provider, path, environment);
    const post = body && { method: "POST" as const, body: Buffer.from(JSON.stringify(body)) };
    const response = await sendRequest(url, { headers, signal: timeoutSignal(TIMEOUT_MS), ...post });
    const text = await readBody(response, MAX_BYTES);
    return response.statusCode === 200 ? parseJson(text) : undefined;
  } catch {
    return undefined;
  }
}

export async function probeModelList(
  provider: Provider,
  model: string,
  environment: ProviderEnvironment,
): Promise<ModelFacts | null> {
  const list = await fetchJson(provider, provider.id === "lmstudio" ? "../api/v0/models" : "models", environment);
  const entries = (z.object({ data: z.array(z.unknown()) }).safeParse(list).data?.data ?? []).flatMap(
    (each) => Entry().safeParse(each).data ?? [],
  );
  // llama.cpp serves its one model under any name.
  const entry =
    entries.find(({ id }) => id === model) ?? (entries.length === 1 && entries[0]?.meta ? entries[0] : undefined);
  if (!entry) return null;
  const props =
    entry.meta && !entry.meta.n_ctx
      ? LlamaProps().safeParse(await fetchJson(provider, "../props", environment)).data
      : undefined;
  const served = entry.meta?.n_ctx ?? props?.default_generation_settings.n_ctx;
  const { prompt, completion = 0, input_cache_read: cached, input_cache_write: write } = entry.pricing ?? {};
  return {
    contextWindow:
      served ?? entry.loaded_context_length ?? entry.context_length ?? entry.max_model_len ?? entry.max_input_tokens,
    outputLimit: entry.top_provider?.max_completion_tokens ?? entry.max_tokens,
    supportsVision: entry.architecture?.input_modalities.includes("image"),
    price:
      prompt === undefined
        ? undefined
        : {
            input: prompt * 1e6,
            output: completion * 1e6,
            cachedInput: cached && cached * 1e6,
            cacheWrite: write && write * 1e6,
          },
  };
}
