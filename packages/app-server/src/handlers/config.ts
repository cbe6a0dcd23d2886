import { existsSync } from "node:fs";
import {
  configView,
  type ConfigWrite,
  layersView,
  loadConfig,
  type LoadedConfig,
  originsView,
  writeConfig,
} from "@codex/config";
import type { Services } from "@codex/core";
import type { ConfigWriteResponse } from "@codex/protocol";
import type { Handlers } from "../handler.ts";

const REQUIREMENTS_FILE = "/etc/codex/requirements.toml";

/** The config that a thread started in `cwd` would get. */
export function configAt(cwd: string | null | undefined, { codexHome, flags }: Services): Promise<LoadedConfig> {
  return loadConfig({ codexHome, flags, cwd: cwd ?? process.cwd() });
}

export function saveConfig(write: ConfigWrite, { codexHome, flags }: Services): Promise<ConfigWriteResponse> {
  return writeConfig(write, { codexHome, flags, cwd: process.cwd(), withoutProject: true });
}

export const configHandlers = {
  async "config/read"({ cwd, includeLayers }, { services: { codexHome, flags } }) {
    const loaded = await loadConfig({ codexHome, flags, cwd: cwd ?? process.cwd(), withoutProject: cwd == null });
    const layers = includeLayers ? layersView(loaded, codexHome) : undefined;
    return { config: configView(loaded), origins: originsView(loaded), layers };
  },

  "config/value/write"({ filePath, expectedVersion, ...edit }, { services }) {
    return saveConfig({ filePath, expectedVersion, edits: [edit] }, services);
  },

  "config/batchWrite": (write, { services }) => saveConfig(write, services),

  "configRequirements/read"(_, { connection }) {
    if (existsSync(REQUIREMENTS_FILE)) connection.warnOnce(`${REQUIREMENTS_FILE} is not enforced by this server.`);
    return { requirements: null };
  },
} satisfies Partial<Handlers>;
