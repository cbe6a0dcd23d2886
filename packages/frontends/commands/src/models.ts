import type { AppServerClient } from "@codex/app-server-client";
import { allPages } from "./all-pages.ts";
import { printJson, printTable } from "./output.ts";

export async function listModels(
  client: AppServerClient,
  options: { provider?: string; json?: boolean },
): Promise<void> {
  const models = await allPages((cursor) => client.request("model/list", { modelProvider: options.provider, cursor }));
  if (options.json) printJson(models);
  else printTable(models.map(({ id, description, isDefault }) => [isDefault ? "*" : " ", id, description]));
}
