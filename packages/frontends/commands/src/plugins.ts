import type { AppServerClient } from "@codex/app-server-client";
import { pluginFacts } from "@codex/ui-model";
import { PLUGIN_PARTS, type PluginReview, type PluginSummary, UserError } from "@codex/protocol";
import { confirm } from "./confirm.ts";
import { marketplacesHere } from "./marketplaces.ts";
import { print, printJson, printTable, tell } from "./output.ts";

export interface PluginOptions {
  json?: boolean;
  yes?: boolean;
  available?: boolean;
  marketplace?: string;
}

function idParts(pluginId: string): Record<string, string | undefined> {
  const [name, marketplaceName] = pluginId.split("@");
  return { pluginId, name, marketplaceName };
}

/** Call after the review has been shown. */
async function enableIfAgreed(
  client: AppServerClient,
  { pluginId, contents }: PluginReview,
  yes = false,
): Promise<boolean> {
  const isHarmless = contents.every(({ runs }) => runs === null);
  const isAgreed = yes || isHarmless || (await confirm("Let it run these commands?"));
  if (isAgreed) await client.request("plugin/configure", { pluginId, enabled: true, trustHooks: true });
  else
    tell(`${pluginId} is installed, but off, since it runs programs. To agree: codex plugin enable ${pluginId} --yes`);
  return isAgreed;
}

export async function addPlugin(
  client: AppServerClient,
  source: string,
  { json, yes, marketplace }: PluginOptions,
): Promise<number> {
  const review = await client.request("plugin/add", { source, marketplace, cwd: process.cwd() });
  tell(pluginFacts(review));
  const enabled = review.enabled || (await enableIfAgreed(client, review, yes));
  if (json) printJson({ ...idParts(review.pluginId), ...review, enabled });
  else if (enabled) print(`Added ${review.pluginId}.`);
  return enabled ? 0 : 1;
}

export async function showPlugin(client: AppServerClient, pluginId: string, { json }: PluginOptions): Promise<void> {
  const review = await client.request("plugin/review", { pluginId });
  if (json) printJson(review);
  else print(pluginFacts(review));
}

/** With no `parts`, the whole plugin. */
export async function switchPlugin(
  client: AppServerClient,
  [reference = "", ...parts]: string[],
  enabled: boolean,
  { yes }: PluginOptions,
): Promise<number> {
  const stray = parts.find((part) => !PLUGIN_PARTS.some((known) => known === part));
  if (stray !== undefined) throw new UserError(`"${stray}" is not a part. Choose from ${PLUGIN_PARTS.join(", ")}.`);
  const review = await client.request("plugin/review", { pluginId: reference });
  const { pluginId } = review;
  if (parts.length > 0) {
    const switches = Object.fromEntries(parts.map((part) => [part, enabled]));
    print(pluginFacts(await client.request("plugin/configure", { pluginId, parts: switches })));
    return 0;
  }
  if (enabled) {
    tell(pluginFacts(review));
    if (!(await enableIfAgreed(client, review, yes))) return 1;
  } else await client.request("plugin/configure", { pluginId, enabled });
  print(`${pluginId} is ${enabled ? "on" : "off"}.`);
  return 0;
}

function pluginRow({
  id,
  localVersion,
  source: { type, ...source },
  installed,
  enabled,
  installPolicy,
  authPolicy,
}: PluginSummary): object {
  return {
    ...idParts(id),
    version: localVersion,
    installed,
    enabled,
    source: { source: type, ...source },
    installPolicy,
    authPolicy,
  };
}

export async function listPlugins(
  client: AppServerClient,
  { json, available, marketplace }: PluginOptions,
): Promise<void> {
  const all = (await marketplacesHere(client))
    .filter(({ name }) => name === (marketplace ?? name))
    .flatMap(({ plugins }) => plugins);
  const installed = all.filter((plugin) => plugin.installed);
  const offered = available ? all.filter((plugin) => !plugin.installed) : [];
  const rows = [...installed, ...offered].map((plugin) => {
    const state = plugin.enabled ? "on" : "off";
    return [
      plugin.id,
      plugin.localVersion ?? "",
      plugin.installed ? state : "not installed",
      plugin.interface?.shortDescription ?? "",
    ];
  });
  if (json) printJson({ installed: installed.map(pluginRow), available: offered.map(pluginRow) });
  else if (rows.length === 0)
    tell("No plugin is installed. Add one with codex plugin add; --available lists what marketplaces offer.");
  else printTable(rows);
}

export async function removePlugin(
  client: AppServerClient,
  name: string,
  { json, marketplace }: PluginOptions,
): Promise<void> {
  const pluginId = marketplace ? `${name}@${marketplace}` : name;
  await client.request("plugin/uninstall", { pluginId });
  if (json) printJson(idParts(pluginId));
  else print(`Removed ${pluginId}.`);
}
