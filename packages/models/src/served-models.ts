import { lazy, parseJson } from "@codex/protocol";
import * as z from "zod";
import { resolveEndpoint, type Surroundings } from "./endpoint.ts";
import { readBody, sendRequest } from "./http/request.ts";
import type { Provider } from "./providers.ts";

const TIMEOUT_MS = 2000;
const MAX_LIST_BYTES = 8 * 1024 * 1024;

const ModelList = lazy(() => z.object({ data: z.array(z.object({ id: z.string() })).nullable() }));

/** The models that a provider lists at `/models`, or null if it gives no such list. */
export async function servedModels(provider: Provider, surroundings: Surroundings): Promise<string[] | null> {
  try {
    const { url, headers } = resolveEndpoint(provider, "models", surroundings);
    const response = await sendRequest(url, { headers, signal: AbortSignal.timeout(TIMEOUT_MS) });
    const { data } = ModelList().parse(parseJson(await readBody(response, MAX_LIST_BYTES)));
    return (data ?? []).map(({ id }) => id);
  } catch {
    return null;
  }
}
