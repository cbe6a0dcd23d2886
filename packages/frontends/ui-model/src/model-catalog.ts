import type { AppServerClient } from "@codex/app-server-client/browser";
import { count } from "./usage-text.ts";

/** Resolves to what the user is to be told. */
export async function refreshCatalog(client: Pick<AppServerClient, "request">): Promise<string> {
  const { modelCount, source } = await client.request("model/catalog/refresh", {});
  return `The catalog now has ${count(modelCount, "model")}, from ${source}.`;
}
