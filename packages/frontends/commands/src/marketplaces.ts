import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { AppServerClient } from "@codex/app-server-client";
import type { Marketplaces, Params } from "@codex/protocol";
import { print, printJson, printTable, tell } from "./output.ts";

export async function marketplacesHere(client: AppServerClient): Promise<Marketplaces["marketplaces"]> {
  const { marketplaces, marketplaceLoadErrors } = await client.request("plugin/list", { cwds: [process.cwd()] });
  for (const { marketplacePath, message } of marketplaceLoadErrors) tell(`warning: ${marketplacePath}: ${message}`);
  return marketplaces;
}

export async function addMarketplace(
  client: AppServerClient,
  request: Params<"marketplace/add">,
  { json }: { json?: boolean },
): Promise<void> {
  const source = existsSync(request.source) ? resolve(request.source) : request.source;
  const result = await client.request("marketplace/add", { ...request, source });
  if (json) printJson(result);
  else
    print(`${result.alreadyAdded ? "Already added:" : "Added"} ${result.marketplaceName}, at ${result.installedRoot}`);
}

export async function listMarketplaces(client: AppServerClient, { json }: { json?: boolean }): Promise<void> {
  const marketplaces = (await marketplacesHere(client)).flatMap(({ name, path }) =>
    path === null ? [] : [{ name, root: path.replace(/\/(\.agents\/plugins\/|\.claude-plugin\/)?[^/]+$/, "") }],
  );
  if (json) printJson({ marketplaces });
  else if (marketplaces.length === 0) tell("There is no marketplace. Add one with codex plugin marketplace add.");
  else printTable(marketplaces.map(({ name, root }) => [name, root]));
}

export async function upgradeMarketplaces(
  client: AppServerClient,
  marketplaceName: string | undefined,
  { json }: { json?: boolean },
): Promise<number> {
  const result = await client.request("marketplace/upgrade", { marketplaceName });
  for (const { marketplaceName: name, message } of result.errors) tell(`error: ${name}: ${message}`);
  if (json) printJson(result);
  else
    print(`Git marketplaces checked: ${result.selectedMarketplaces.length}. Changed: ${result.upgradedRoots.length}.`);
  return result.errors.length > 0 ? 1 : 0;
}

export async function removeMarketplace(
  client: AppServerClient,
  marketplaceName: string,
  { json }: { json?: boolean },
): Promise<void> {
  const result = await client.request("marketplace/remove", { marketplaceName });
  if (json) printJson(result);
  else print(`Removed ${marketplaceName}.`);
}
