// Installed plugins: a copy in `plugins/cache/MARKETPLACE/NAME/VERSION`, and `[plugins."NAME@MARKETPLACE"]` in the config.
import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import {
  editUserConfig,
  installFolder,
  type KeyEdit,
  type LoadedConfig,
  valueAt,
  withSettingsLock,
} from "@codex/config";
import { replaceFile } from "@codex/host";
import { adviceOn, PLUGIN_PARTS, type PluginPart, UserError } from "@codex/protocol";
import { FolderName, OWN_MANIFEST, type Plugin, readPlugin } from "./manifest.ts";

const NO_VERSION = "local";

export interface Home {
  codexHome: string;
  loaded: LoadedConfig;
}

function cacheFolder(id: string, codexHome: string): string {
  const names = id.split("@");
  if (names.length !== 2 || !names.every((name) => FolderName().safeParse(name).success)) {
    throw new UserError(`"${id}" is not the id of a plugin, which is NAME@MARKETPLACE.`);
  }
  return join(codexHome, "plugins/cache", ...names.toReversed());
}

/** Of several versions the highest counts, and one without a number beats them all. */
export function installedRoot(id: string, codexHome: string): string | null {
  const folder = cacheFolder(id, codexHome);
  const versions = (existsSync(folder) ? readdirSync(folder) : []).filter((name) => !name.startsWith("."));
  if (versions.length > 1) versions.sort((a, b) => b.localeCompare(a, "en", { numeric: true }));
  const version = versions.includes(NO_VERSION) ? NO_VERSION : versions[0];
  return version === undefined ? null : join(folder, version);
}

export function isPluginEnabled(id: string, { config }: LoadedConfig): boolean {
  const entry = config.plugins?.[id];
  return entry !== undefined && entry.enabled !== false;
}

function idOf(reference: string, { config }: LoadedConfig): string {
  const [id, ...others] = Object.keys(config.plugins ?? {}).filter((each) =>
    [each, each.split("@")[0]].includes(reference),
  );
  if (id === undefined) throw new UserError(`No plugin "${reference}" is installed. ${adviceOn("plugins")}`);
  if (others.length > 0)
    throw new UserError(`Several plugins have that name. Say which: ${[id, ...others].join(", ")}.`);
  return id;
}

/** `reference` is an id, or a name that only one plugin has. */
export function installedPlugin(reference: string, { codexHome, loaded }: Home): Plugin {
  const id = idOf(reference, loaded);
  const root = installedRoot(id, codexHome);
  if (root === null) throw new UserError(`The files of ${id} are missing. Add it again, ${adviceOn("removePlugin")}`);
  return readPlugin(root, id, codexHome);
}

interface Switches {
  enabled?: boolean;
  /** In place of the saved list. */
  disabledParts?: PluginPart[];
  /** Switches only these, and leaves the others as they are saved. */
  parts?: Partial<Record<PluginPart, boolean>>;
}

export async function configurePlugin(
  id: string,
  { enabled, disabledParts, parts }: Switches,
  codexHome: string,
): Promise<void> {
  await editUserConfig(codexHome, (written) => {
    const path = ["plugins", id, "disabled_parts"];
    const edits: KeyEdit[] = enabled === undefined ? [] : [{ path: ["plugins", id, "enabled"], value: enabled }];
    if (!disabledParts && !parts) return edits;
    const before = disabledParts ?? valueAt(written, path);
    const wasOn = (part: PluginPart): boolean => !Array.isArray(before) || !before.includes(part);
    const off = PLUGIN_PARTS.filter((part) => !(parts?.[part] ?? wasOn(part)));
    return [...edits, { path, value: off.length > 0 ? off : null }];
  });
}

/** Copies of plugins and marketplaces change in here, together with their entries in the config. */
export function withPluginsLock<T>(codexHome: string, change: () => Promise<T>): Promise<T> {
  return withSettingsLock(codexHome, join(codexHome, "plugins"), change);
}

/** Copies the plugin in place of any other version. It is left switched off, so new files never run unseen. */
export function installPlugin({ id, root, manifest, standIn }: Plugin, codexHome: string): Promise<Plugin> {
  const folder = cacheFolder(id, codexHome);
  const version = manifest.version ?? NO_VERSION;
  return withPluginsLock(codexHome, async () => {
    const isUpgrade = installedRoot(id, codexHome) !== null;
    if (isUpgrade) await configurePlugin(id, { enabled: false }, codexHome);
    installFolder(root, join(folder, version));
    if (standIn) replaceFile(join(folder, version, OWN_MANIFEST), JSON.stringify(standIn));
    for (const other of readdirSync(folder))
      if (other !== version) rmSync(join(folder, other), { recursive: true, force: true });
    if (!isUpgrade) await configurePlugin(id, { enabled: false }, codexHome);
    return readPlugin(join(folder, version), id, codexHome);
  });
}

export async function uninstallPlugin(reference: string, { codexHome, loaded }: Home): Promise<void> {
  const id = idOf(reference, loaded);
  await withPluginsLock(codexHome, async () => {
    await editUserConfig(codexHome, [{ path: ["plugins", id], value: null }]);
    rmSync(cacheFolder(id, codexHome), { recursive: true, force: true });
  });
}
