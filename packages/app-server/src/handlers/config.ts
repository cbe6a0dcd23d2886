import {
  configView,
  type ConfigWrite,
  layersView,
  loadConfig,
  type LoadedConfig,
  originsView,
  valueAt,
  writeConfig,
} from "@codex/config";
import type { Services } from "@codex/core";
import type { ConfigWriteResponse } from "@codex/protocol";
import { checkHostEntries } from "@codex/sandboxing";
import type { Handlers } from "../handler.ts";

const HOST_LISTS = [["sandbox_workspace_write", "allowed_domains"], ["allowed_hosts"]];

/** The config that a thread started in `cwd` would get. */
export function configAt(cwd: string | null | undefined, { codexHome, env, flags }: Services): Promise<LoadedConfig> {
  return loadConfig({ codexHome, env, flags, cwd: cwd ?? process.cwd() });
}

/** With an entry that is no host, no command would run. */
function checkNewHosts(before: unknown, after: unknown): void {
  const hostsIn = (table: unknown): string[] =>
    HOST_LISTS.flatMap((path) => valueAt(table, path)).filter((host) => typeof host === "string");
  const known = new Set(hostsIn(before));
  checkHostEntries(hostsIn(after).filter((host) => !known.has(host)));
}

export function saveConfig(write: ConfigWrite, { codexHome, flags }: Services): Promise<ConfigWriteResponse> {
  return writeConfig(
    { ...write, check: checkNewHosts },
    { codexHome, flags, cwd: process.cwd(), withoutProject: true },
  );
}

export const configHandlers = {
  async "config/read"({ cwd, includeLayers, includeOrigins }, { services: { codexHome, flags } }) {
    const loaded = await loadConfig({ codexHome, flags, cwd: cwd ?? process.cwd(), withoutProject: cwd == null });
    const layers = includeLayers ? layersView(loaded, codexHome) : undefined;
    const origins = includeOrigins === false ? {} : originsView(loaded);
    return { config: configView(loaded), origins, layers };
  },

  async "config/effective/read"({ cwd, keys }, { services }) {
    const { effectiveSettings } = await import("../effective-settings.ts");
    return { settings: await effectiveSettings(keys, await configAt(cwd, services), services) };
  },

  "config/value/write"({ filePath, expectedVersion, ...edit }, { services }) {
    return saveConfig({ filePath, expectedVersion, edits: [edit] }, services);
  },

  "config/batchWrite": (write, { services }) => saveConfig(write, services),

  async "configRequirements/read"(_, { services }) {
    const { requirements: required } = await configAt(null, services);
    const requirements = {
      allowedApprovalPolicies: required.allowed_approval_policies?.filter((name) => name !== "granular") ?? null,
      allowedSandboxModes: required.allowed_sandbox_modes?.filter((name) => name !== "external-sandbox") ?? null,
      allowedPermissionProfiles: required.allowed_permission_profiles ?? null,
      allowedWebSearchModes: required.allowed_web_search_modes ?? null,
      allowedModelProviders: required.allowed_model_providers ?? null,
      featureRequirements: required.features ?? null,
    };
    return { requirements: required.file === null ? null : requirements };
  },
} satisfies Partial<Handlers>;
