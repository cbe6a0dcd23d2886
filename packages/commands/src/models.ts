import type { AppServerClient } from "@codex/app-server-client";
import type { Model, Result } from "@codex/protocol";
import { printJson, printTable } from "./output.ts";

export async function listModels(
  client: AppServerClient,
  options: { provider?: string; json?: boolean },
): Promise<number> {
  const models: Model[] = [];
  let cursor: string | null = null;
  do {
    const page: Result<"model/list"> = await client.request("model/list", { modelProvider: options.provider, cursor });
    models.push(...page.data);
    cursor = page.nextCursor;
  } while (cursor !== null);
  if (options.json) printJson(models);
  else printTable(models.map(({ id, description, isDefault }) => [isDefault ? "*" : " ", id, description]));
  return 0;
}
