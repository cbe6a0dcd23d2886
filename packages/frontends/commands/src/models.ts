import type { AppServerClient } from "@codex/app-server-client";
import { refreshCatalog } from "@codex/ui-model";
import { allPages } from "./all-pages.ts";
import { printJson, printTable, tell } from "./output.ts";

export async function listModels(
  client: AppServerClient,
  options: { provider?: string; json?: boolean; refresh?: boolean },
): Promise<void> {
  if (options.refresh) tell(await refreshCatalog(client));
  const models = await allPages((cursor) => client.request("model/list", { modelProvider: options.provider, cursor }));
  if (options.json) printJson(models);
  else printTable(models.map(({ id, description, isDefault }) => [isDefault ? "*" : " ", id, description]));
}
