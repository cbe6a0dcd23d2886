import type { LoadedConfig, McpServerConfig } from "@codex/config";
import {
  adviceOn,
  errorMessage,
  type McpCatalogEntry,
  type ParsedParams,
  type Result,
  UserError,
} from "@codex/protocol";
import { addServer } from "../config-edits.ts";
import { launchFault, readSettings, type ServerEnvironment } from "../settings.ts";
import { BUNDLED } from "./bundled.ts";
import type { Entry, Variable } from "./entry.ts";
import { searchRegistry } from "./registry.ts";

interface Source {
  name: string;
  search(query: string): Promise<Entry[]>;
}

function searchBundled(query: string): Promise<Entry[]> {
  const words = query.toLowerCase().split(/\s+/);
  const matches = ({ id, description }: Entry): boolean =>
    words.every((word) => `${id} ${description}`.toLowerCase().includes(word));
  return Promise.resolve(BUNDLED.filter(matches));
}

function sourcesOf({ config }: LoadedConfig): Source[] {
  const registries = (config.catalog_sources ?? []).map(({ url, name = url }): Source => ({
    name,
    search: (query) => searchRegistry(name, url, query),
  }));
  return [{ name: "bundled", search: searchBundled }, ...registries];
}

function needsValue({ name, use, isRequired, fallback }: Variable, env: NodeJS.ProcessEnv): boolean {
  const isInEnvironment = (use === "env" || use === "token") && Boolean(env[name]);
  return isRequired && fallback === undefined && !isInEnvironment;
}

function shown({ launch, variables, ...entry }: Entry, env: NodeJS.ProcessEnv): McpCatalogEntry {
  return {
    ...entry,
    launch: "url" in launch ? launch.url : [launch.command, ...launch.args].join(" "),
    variables: variables.map((each) => ({
      name: each.name,
      description: each.description,
      isSecret: each.isSecret,
      isRequired: needsValue(each, env),
    })),
  };
}

export async function searchCatalog(
  query: string,
  loaded: LoadedConfig,
  env: NodeJS.ProcessEnv,
): Promise<Result<"mcpServer/catalog/search">> {
  const errors: { source: string; message: string }[] = [];
  const found = await Promise.all(
    sourcesOf(loaded).map((source) =>
      source.search(query).catch((error: unknown) => {
        errors.push({ source: source.name, message: errorMessage(error) });
        return [];
      }),
    ),
  );
  return { data: found.flat().map((entry) => shown(entry, env)), errors };
}

function filled(template: string, values: Record<string, string | undefined>): string {
  return template.replaceAll(/\{([\w-]+)\}/g, (placeholder, name: string) => values[name] ?? placeholder);
}

/** A variable that is not given is read from the environment at each start, so that no secret has to be stored. */
function configOf(
  { launch, variables }: Entry,
  given: Record<string, string>,
  env: NodeJS.ProcessEnv,
): McpServerConfig {
  const config: McpServerConfig =
    "url" in launch
      ? { url: filled(launch.url, given) }
      : { command: launch.command, args: launch.args.map((each) => filled(each, given)) };
  for (const { name, use, fallback } of variables) {
    const value = given[name] ?? (use === "env" && env[name] ? undefined : fallback);
    if (use === "env" && value === undefined) config.env_vars = [...(config.env_vars ?? []), name];
    else if (use === "token" && value === undefined) config.bearer_token_env_var = name;
    else if (value === undefined || use === "text") continue;
    else if (use === "env") config.env = { ...config.env, [name]: value };
    else if (use === "token") config.http_headers = { ...config.http_headers, Authorization: `Bearer ${value}` };
    else config.http_headers = { ...config.http_headers, [use.header]: filled(use.template, { [name]: value }) };
  }
  return config;
}

/** Gives the name under which it was added. */
export async function installEntry(
  params: ParsedParams<"mcpServer/catalog/install">,
  loaded: LoadedConfig,
  { codexHome, env }: ServerEnvironment,
): Promise<string> {
  const { id } = params;
  const given = params.variables ?? {};
  const found = await sourcesOf(loaded)
    .find(({ name }) => name === params.source)
    ?.search(id);
  const entry = found?.find((each) => each.id === id);
  if (!entry) throw new UserError(`${params.source} has no server ${id}. ${adviceOn("mcpCatalog")}`);
  const name = params.name ?? id.slice(id.lastIndexOf("/") + 1).replaceAll(/[^\w-]/g, "-");
  const refusal = (reason: string): UserError => new UserError(`${id} was not installed. ${reason}`);

  if (Object.hasOwn(loaded.config.mcp_servers ?? {}, name))
    throw refusal(`There is a server named ${name} already. ${adviceOn("mcpName")}`);
  const stray = Object.keys(given).find((key) => !entry.variables.some((each) => each.name === key));
  if (stray) throw refusal(`It has no variable ${stray}.`);
  const missing = entry.variables.filter((each) => !given[each.name] && needsValue(each, env));
  if (missing.length > 0)
    throw refusal(adviceOn("mcpVariables", missing.map((each) => each.name).join("=VALUE --var ")));
  const config = configOf(entry, given, env);
  const fault = launchFault(readSettings(name, config, loaded.requirements, codexHome), env);
  if (fault !== null) throw refusal(fault);
  await addServer(codexHome, name, config, loaded);
  return name;
}
