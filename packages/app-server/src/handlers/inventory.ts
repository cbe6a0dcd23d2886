import { existsSync } from "node:fs";
import { join } from "node:path";
import type { LoadedConfig } from "@codex/config";
import type { Call, Handlers } from "../handler.ts";
import { configAt } from "./config.ts";

function folderOf(threadId: string | null | undefined, { threads }: Call): string {
  return threadId == null ? process.cwd() : threads.get(threadId).settings.cwd;
}

function hookFiles({ layers, project }: LoadedConfig, codexHome: string): string[] {
  const folders = [codexHome, ...project.folders.map((folder) => join(folder, ".codex"))];
  const jsonFiles = folders.map((folder) => join(folder, "hooks.json")).filter((file) => existsSync(file));
  const configFiles = layers.flatMap(({ source, written }) => ("file" in source && written.hooks ? [source.file] : []));
  return [...new Set([...jsonFiles, ...configFiles])];
}

export const inventoryHandlers = {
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
