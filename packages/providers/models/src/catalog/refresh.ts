import { readBody, replaceFile, sendRequest } from "@codex/host";
import { errorMessage, parseJson, timeoutSignal, UserError } from "@codex/protocol";
import { catalogPath, loadCatalog, today } from "./catalog.ts";
import { type Catalog, catalogText } from "./format.ts";
import { catalogFromLiteLlm } from "./litellm.ts";

const LIST_URL = "https://raw.githubusercontent.com/BerriAI/litellm/main/model_prices_and_context_window.json";
const MAX_BYTES = 32 * 1024 * 1024;
const TIMEOUT_MS = 60_000;

async function downloadCatalog(url = LIST_URL): Promise<Catalog> {
  try {
    const response = await sendRequest(url, { signal: timeoutSignal(TIMEOUT_MS) });
    const text = await readBody(response, MAX_BYTES);
    if (response.statusCode !== 200) throw new Error(`The server answered ${response.statusCode}.`);
    return catalogFromLiteLlm(parseJson(text), today());
  } catch (error) {
    const reason = errorMessage(error).replace(/\.$/, "");
    throw new UserError(
      `The catalog is unchanged, since ${url} could not be used (${reason}). Check the network, or name a copy in CODEX_MODEL_CATALOG_URL.`,
    );
  }
}

/** Saves today's catalog in the home folder, where it counts until the program ships a newer one. */
export async function refreshCatalog(codexHome: string, env: NodeJS.ProcessEnv): Promise<Catalog> {
  const catalog = await downloadCatalog(env.CODEX_MODEL_CATALOG_URL || undefined);
  replaceFile(catalogPath(codexHome), catalogText(catalog));
  return loadCatalog(codexHome);
}
