import { existsSync } from "node:fs";
import { join } from "node:path";
import { configView, type LoadedConfig } from "@codex/config";
import { isRecord, type Result } from "@codex/protocol";
import type { Call, Handlers } from "../handler.ts";
import { pageOf } from "../paging.ts";
import { configAt } from "./config.ts";

const NO_MCP = "This version runs no MCP servers.";

function folderOf(threadId: string | null | undefined, { threads }: Call): string {
  return threadId == null ? process.cwd() : threads.get(threadId).settings.cwd;
}

function configuredServers(loaded: LoadedConfig): Result<"mcpServerStatus/list">["data"] {
  const servers = configView(loaded).mcp_servers;
  return Object.entries(isRecord(servers) ? servers : {}).map(([name, server]) => {
    const isOff = isRecord(server) && server.enabled === false;
    return {
      name,
      runtimeStatus: isOff ? "disabled" : "notStarted",
      serverInfo: null,
      tools: {},
      toolsError: isOff ? null : NO_MCP,
      resources: [],
      resourceTemplates: [],
      authStatus: "unsupported",
    };
  });
}

function hookFiles({ layers, project }: LoadedConfig, codexHome: string): string[] {
  const folders = [codexHome, ...project.folders.map((folder) => join(folder, ".codex"))];
  const jsonFiles = folders.map((folder) => join(folder, "hooks.json")).filter((file) => existsSync(file));
  const configFiles = layers.flatMap(({ source, written }) => ("file" in source && written.hooks ? [source.file] : []));
  return [...new Set([...jsonFiles, ...configFiles])];
}

export const inventoryHandlers = {
  async "mcpServerStatus/list"(params, call) {
    const servers = configuredServers(await configAt(folderOf(params.threadId, call), call.services));
    const wanted = servers.filter(({ name }) => name === (params.serverName ?? name));
    return pageOf(wanted, params, ({ name }) => name);
  },

  async "config/mcpServer/reload"(_, { services, connection }) {
    const servers = configuredServers(await configAt(null, services));
    const names = servers.filter(({ runtimeStatus }) => runtimeStatus !== "disabled").map(({ name }) => name);
    if (names.length > 0) connection.warnOnce(`${NO_MCP} These were not started: ${names.join(", ")}.`);
    return {};
  },

  async "hooks/list"({ cwds, threadId }, call) {
    const data = [];
    for (const cwd of cwds?.length ? cwds : [folderOf(threadId, call)]) {
      const files = hookFiles(await configAt(cwd, call.services), call.services.codexHome);
      const warnings = files.map((file) => `This version runs no hooks, so those in ${file} have no effect.`);
      data.push({ cwd, hooks: [], warnings, errors: [] });
    }
    return { data };
  },

  "plugin/list": () => ({ marketplaces: [], marketplaceLoadErrors: [], featuredPluginIds: [] }),
  "plugin/installed": () => ({ marketplaces: [], marketplaceLoadErrors: [] }),
  "plugin/reconcile": () => ({
    changedPlugins: [],
    failedRemotePluginIds: [],
    failedMaterializationRemotePluginIds: [],
  }),

  "app/list": () => ({ data: [], nextCursor: null }),
  "app/installed": () => ({ apps: [] }),
  "app/read": ({ appIds }) => ({ apps: [], missingAppIds: [...new Set(appIds)] }),

  async "thread/goal/get"({ threadId }, { threads }) {
    await threads.read(threadId, false);
    return { goal: null };
  },

  async "thread/goal/clear"({ threadId }, { threads }) {
    await threads.read(threadId, false);
    return { cleared: false };
  },

  "externalAgentConfig/import/readHistories": () => ({ data: [], connectors: [] }),
  "windowsSandbox/readiness": () => ({ status: "notConfigured" }),
} satisfies Partial<Handlers>;
