// codex mcp add, remove, list, get and check.
import type { AppServerClient } from "@codex/app-server-client";
import { mcpHealth } from "@codex/ui-model";
import { isRecord, type Result, UserError } from "@codex/protocol";
import { print, printJson, printTable } from "../output.ts";

type Server = Result<"mcpServer/config/list">["data"][number];

export interface AddOptions {
  env?: string[];
  url?: string;
  bearerTokenEnvVar?: string;
  oauthClientId?: string;
  oauthClientSecret?: string;
  oauthResource?: string;
}

const AUTH_WORDS = {
  unknown: "unknown",
  unsupported: "unsupported",
  notLoggedIn: "not_logged_in",
  bearerToken: "bearer_token",
  oAuth: "o_auth",
};
/** Tables whose values may be secrets. */
const HIDDEN = ["env", "http_headers", "oauth"];

export function assignments(flag: string, texts: string[]): Record<string, string> {
  const pairs = texts.map((text): [string, string] => {
    const equals = text.indexOf("=");
    if (equals < 1) throw new UserError(`${flag} takes NAME=VALUE.`);
    return [text.slice(0, equals).trim(), text.slice(equals + 1)];
  });
  return Object.fromEntries(pairs);
}

function defined(table: Record<string, unknown>): Record<string, unknown> | undefined {
  const entries = Object.entries(table).filter(([, value]) => value !== undefined);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

export async function addMcpServer(
  client: AppServerClient,
  [name = "", command, ...args]: string[],
  options: AddOptions,
): Promise<void> {
  if (Boolean(command) === Boolean(options.url))
    throw new UserError("Give either --url URL, or -- and then a command.");
  if (/^https?:\/\//i.test(command ?? "")) throw new UserError("An address is not a command. Put --url before it.");
  const config = defined({
    command,
    args: args.length > 0 ? args : undefined,
    env: options.env && assignments("--env", options.env),
    url: options.url,
    bearer_token_env_var: options.bearerTokenEnvVar,
    oauth_resource: options.oauthResource,
    oauth: defined({ client_id: options.oauthClientId, client_secret: options.oauthClientSecret }),
  });
  const { replaced } = await client.request("mcpServer/config/add", { name, config: config ?? {} });
  print(`${replaced ? "Replaced" : "Added"} the MCP server ${name}. Try it with: codex mcp check ${name}`);
}

export async function removeMcpServer(client: AppServerClient, name: string): Promise<void> {
  const { removed } = await client.request("mcpServer/config/remove", { name });
  print(removed ? `Removed the MCP server ${name}.` : `Your config.toml has no MCP server named ${name}.`);
}

function picked(config: Server["config"], keys: string[]): Record<string, unknown> {
  return Object.fromEntries(keys.map((key) => [key, config[key] ?? null]));
}

function asJson({ name, enabled, problem, config, authStatus }: Server): object {
  const transport = config.url
    ? {
        type: "streamable_http",
        ...picked(config, ["url", "bearer_token_env_var", "http_headers", "env_http_headers"]),
      }
    : {
        type: "stdio",
        ...picked({ args: [], env_vars: [], ...config }, ["command", "args", "env", "env_vars", "cwd"]),
      };
  const limits = picked(config, ["enabled_tools", "disabled_tools", "startup_timeout_sec", "tool_timeout_sec"]);
  return { name, enabled, disabled_reason: problem, transport, ...limits, auth_status: AUTH_WORDS[authStatus] };
}

export async function listMcpServers(client: AppServerClient, json = false): Promise<void> {
  const { data } = await client.request("mcpServer/config/list", {});
  const rows = data.map(({ name, enabled, problem, config }) => [
    name,
    enabled ? "enabled" : "disabled",
    problem ?? [config.url ?? config.command, config.args ?? []].flat().map(String).join(" "),
  ]);
  if (json) printJson(data.map(asJson));
  else if (data.length === 0) print("No MCP server is set up. Add one with codex mcp add or codex mcp install.");
  else printTable(rows);
}

function noSuchServer(name: string): UserError {
  return new UserError(`There is no MCP server named ${name}. codex mcp list shows those that there are.`);
}

function valueText(key: string, value: unknown): string {
  if (typeof value === "string") return value;
  if (!HIDDEN.includes(key) || !isRecord(value)) return JSON.stringify(value);
  return Object.keys(value)
    .map((name) => `${name}=*****`)
    .join(", ");
}

export async function getMcpServer(client: AppServerClient, name: string, json = false): Promise<void> {
  const server = (await client.request("mcpServer/config/list", {})).data.find((each) => each.name === name);
  if (!server) throw noSuchServer(name);
  const facts = { name, ...server.config, enabled: server.enabled, ...(server.problem && { problem: server.problem }) };
  if (json) printJson(asJson(server));
  else printTable(Object.entries(facts).map(([key, value]) => [key, valueText(key, value)]));
}

/** Fails if a server that is switched on does not become ready. */
export async function checkMcpServers(
  client: AppServerClient,
  serverName: string | undefined,
  json = false,
): Promise<number> {
  const { data } = await client.request("mcpServerStatus/list", { serverName, limit: 1000 });
  if (serverName !== undefined && data.length === 0) throw noSuchServer(serverName);
  if (json) printJson(data);
  else if (data.length === 0) print("No MCP server is set up.");
  else printTable(data.map((status) => [status.name, ...mcpHealth(status)]));
  return data.every(({ runtimeStatus }) => runtimeStatus === "connected" || runtimeStatus === "disabled") ? 0 : 1;
}
