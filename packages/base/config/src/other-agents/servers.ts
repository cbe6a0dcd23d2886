// MCP servers as `.mcp.json` and `~/.claude.json` list them, in the shape of `[mcp_servers]`.
import { dirname } from "node:path";
import { isRecord } from "@codex/protocol";
import type { Table } from "../tables.ts";
import { type OtherAgents, serverListIn } from "./places.ts";
import { claudeSettings, claudeState, readLenientJson, textsIn } from "./settings.ts";

/** The key under which a server's entry says why it cannot be started. No file can set it. */
export const SERVER_FAULT = Symbol("fault");

type Variables = Record<string, string | undefined>;

/** Fills `${VAR}` and `${VAR:-default}` in each text of `value`. A variable with neither stays, and is added to `unset`. */
export function withVariables<Value>(value: Value, variables: Variables, unset: Set<string>): Value {
  const fill = (each: unknown): unknown => {
    if (Array.isArray(each)) return each.map(fill);
    if (isRecord(each)) return Object.fromEntries(Object.entries(each).map(([key, inner]) => [key, fill(inner)]));
    if (typeof each !== "string") return each;
    return each.replaceAll(/\$\{([A-Za-z_]\w*)(?::-([^${}]*))?\}/g, (whole, name: string, fallback?: string) => {
      const set = Object.hasOwn(variables, name) ? variables[name] : undefined;
      const filled = fallback === undefined ? set : set || fallback;
      if (filled === undefined) unset.add(name);
      return filled ?? whole;
    });
  };
  return fill(value) as Value;
}

/** What to add to the entry of a server that lacks these variables. Those that it sets are for its own shell to fill. */
export function faultOfUnset(unset: Set<string>, ownVariables: unknown): { [SERVER_FAULT]?: string } {
  const own = isRecord(ownVariables) ? ownVariables : {};
  const names = [...unset].filter((name) => !(name in own) || String(own[name]).includes(`\${${name}}`));
  return names.length > 0 ? { [SERVER_FAULT]: `Set ${names.join(", ")}, which its entry uses.` } : {};
}

function asTexts(table: unknown): unknown {
  return isRecord(table)
    ? Object.fromEntries(Object.entries(table).map(([key, value]) => [key, String(value)]))
    : table;
}

function inConfigShape(written: unknown, folder: string | undefined, variables: Variables): Table {
  if (!isRecord(written)) return {};
  const unset = new Set<string>();
  const { type, oauth, headersHelper, disabled } = written;
  const used =
    written.url === undefined
      ? { command: written.command, args: written.args, env: asTexts(written.env), cwd: written.cwd ?? folder }
      : {
          url: written.url,
          http_headers: asTexts(written.headers),
          oauth: isRecord(oauth) ? { client_id: oauth.clientId, callback_port: oauth.callbackPort } : undefined,
        };
  const given = Object.fromEntries(Object.entries(used).filter(([, value]) => value != null));
  return {
    ...withVariables(given, variables, unset),
    ...(disabled === true && { enabled: false }),
    ...faultOfUnset(unset, written.env),
    ...(type === "ws" && { [SERVER_FAULT]: "It speaks WebSocket. Give it a stdio, HTTP or SSE address." }),
    ...(headersHelper != null && { [SERVER_FAULT]: "headersHelper is not run. Write its headers with ${VAR}." }),
  };
}

function tableOf(value: unknown): Table {
  return isRecord(value) ? value : {};
}

/** The user's own, a trusted project's, and then the user's for this project. A later one replaces an earlier. */
export function otherServers(others: OtherAgents | null): { servers: Record<string, Table>; faults: string[] } {
  if (!others) return { servers: {}, faults: [] };
  const { codexHome, env, project, trustedFolders } = others;
  const state = claudeState(others);
  const ofProject = [...new Set([project.trustRoot, ...project.folders])].map((folder) =>
    tableOf(tableOf(state.table.projects)[folder]),
  );
  const files = trustedFolders
    .flatMap((folder) => serverListIn(codexHome, folder))
    .flatMap(({ path, source }) => (source === null ? [] : [{ path, ...readLenientJson(source, path) }]));
  const lists = [
    { listed: state.table.mcpServers },
    ...files.map(({ path, table, fault }) => ({ listed: fault ? {} : (table.mcpServers ?? table), path })),
    ...ofProject.map(({ mcpServers }) => ({ listed: mcpServers })),
  ].flatMap(({ listed, path }: { listed: unknown; path?: string }) =>
    Object.entries(tableOf(listed)).map(([name, written]) => ({ name, written, path })),
  );
  const faults = [state, ...files].flatMap(({ fault }) => fault ?? []);
  if (lists.length === 0) return { servers: {}, faults };

  const settings = claudeSettings(others);
  const fromSettings = settings.flatMap(({ table, isTrusted }) =>
    isTrusted ? Object.entries(tableOf(table.env)).map(([name, value]) => [name, String(value)] as const) : [],
  );
  const variables = { ...env, ...Object.fromEntries(fromSettings), CLAUDE_PROJECT_DIR: project.root };
  const off = ofProject.flatMap((table) => textsIn(table.disabledMcpServers));
  const offInFiles = [...ofProject, ...settings.map(({ table }) => table)].flatMap((table) =>
    textsIn(table.disabledMcpjsonServers),
  );
  const entries = lists.map(({ name, written, path }): [string, Table] => {
    const isOff = off.includes(name) || (path !== undefined && offInFiles.includes(name));
    return [name, { ...inConfigShape(written, path && dirname(path), variables), ...(isOff && { enabled: false }) }];
  });
  return { servers: Object.fromEntries(entries), faults };
}
