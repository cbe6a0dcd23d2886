import { createInterface } from "node:readline/promises";
import { Writable } from "node:stream";
import type { AppServerClient } from "@codex/app-server-client";
import { plainText } from "@codex/ui-model/terminal";
import { type McpCatalogEntry, UserError } from "@codex/protocol";
import { print, printJson, printTable, tell } from "../output.ts";
import { assignments } from "./servers.ts";

export interface InstallOptions {
  name?: string;
  source?: string;
  var?: string[];
}

async function search(client: AppServerClient, query: string): Promise<McpCatalogEntry[]> {
  const { data, errors } = await client.request("mcpServer/catalog/search", { query });
  for (const { source, message } of errors) tell(`warning: ${source} could not be searched. ${message}`);
  return data;
}

export async function searchMcpCatalog(client: AppServerClient, query: string, json = false): Promise<void> {
  const entries = await search(client, query);
  if (json) printJson(entries);
  else if (entries.length === 0) print("No server matches. catalog_sources in config.toml adds registries to search.");
  else printTable(entries.map(({ id, source, description }) => [id, source, description]));
}

async function ask({ name, description, isSecret }: McpCatalogEntry["variables"][number]): Promise<string> {
  const unseen = new Writable({ write: (_chunk, _encoding, done) => done() });
  const lines = createInterface({ input: process.stdin, output: isSecret ? unseen : process.stderr, terminal: true });
  tell(`${name}: ${plainText(description)}${isSecret ? " (What you type is hidden.)" : ""}`);
  try {
    return (await lines.question("> ")).trim();
  } catch {
    throw new UserError("Nothing was installed.");
  } finally {
    lines.close();
  }
}

export async function installMcpServer(client: AppServerClient, id: string, options: InstallOptions): Promise<void> {
  const variables = assignments("--var", options.var ?? []);
  const found = (await search(client, id)).filter(
    (each) => each.id === id && each.source === (options.source ?? each.source),
  );
  const [entry] = found;
  if (!entry) throw new UserError(`No catalog has a server ${id}. codex mcp search lists what there is.`);
  const sources = [...new Set(found.map(({ source }) => source))];
  if (sources.length > 1) throw new UserError(`${id} is in ${sources.join(" and ")}. Choose one with --source.`);
  for (const variable of entry.variables) {
    if (variable.isRequired && process.stdin.isTTY) variables[variable.name] ??= await ask(variable);
  }
  const { name } = await client.request("mcpServer/catalog/install", {
    id,
    source: entry.source,
    name: options.name,
    variables,
  });
  print(`Added the MCP server ${name}: ${entry.launch}\nTry it with: codex mcp check ${name}`);
}
