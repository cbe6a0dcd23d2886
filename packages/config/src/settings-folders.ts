// Which folders' settings count for a thread, and which versions of their files.
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { heldMessage, settingsFile, type SettingsFile, settingsFolder } from "./agreements.ts";
import { pathsIn } from "./files.ts";
import type { LoadedConfig } from "./load.ts";
import { canonical } from "./paths.ts";
import { findProject, type Project, type Trust, trustOf } from "./project.ts";
import type { Config } from "./schema.ts";
import { isDuring, writePeriods } from "./write-periods.ts";
import { entryStats } from "./written-files.ts";

type Folders = Pick<LoadedConfig, "trustedFolders">;

/**
 * The project around this one, if a command may have made this one's `.git`. That must not free a folder of the
 * settings above it.
 */
export function enclosingProject(codexHome: string, { root, isRepository }: Project): Project | null {
  const periods = isRepository && root !== "/" ? writePeriods(codexHome, dirname(root)) : [];
  const stats = periods.length > 0 ? entryStats(join(root, ".git")) : undefined;
  if (!stats || !isDuring(periods, stats.birthtimeMs || stats.ctimeMs)) return null;
  const outer = findProject(dirname(root));
  return outer.isRepository ? outer : null;
}

/** What the user has said of the project, and the folders whose `.codex` is read, from the top down. */
export function settleTrust(
  codexHome: string,
  project: Project,
  entries: Config["projects"],
): Folders & { trust: Trust } {
  const trust = trustOf(project, entries);
  if (trust !== null) return { trust, trustedFolders: trust === "trusted" ? project.folders : [] };
  const outer = enclosingProject(codexHome, project);
  const around = outer && settleTrust(codexHome, outer, entries);
  return { trust: around?.trust === "untrusted" ? "untrusted" : null, trustedFolders: around?.trustedFolders ?? [] };
}

/** The `.codex` folders in `folders`, except the user's own. */
export function dotCodexFolders(codexHome: string, folders: string[]): string[] {
  return folders.map((folder) => join(folder, ".codex")).filter((folder) => canonical(folder) !== canonical(codexHome));
}

/** The file `name` of each `.codex` that is read. */
export function projectFiles(name: string, codexHome: string, { trustedFolders }: Folders): SettingsFile[] {
  return dotCodexFolders(codexHome, trustedFolders).map((folder) => settingsFile(codexHome, join(folder, name)));
}

function projectFilesIn(name: string, codexHome: string, { trustedFolders }: Folders): SettingsFile[] {
  return dotCodexFolders(codexHome, trustedFolders).flatMap((folder) => settingsFolder(codexHome, join(folder, name)));
}

/** What the folder `name` holds: first in the home folder, then in each `.codex` of a trusted project, from its root down. */
export function settingsFilesIn(name: string, codexHome: string, loaded: Folders): string[] {
  const own = join(codexHome, name);
  const inProject = projectFilesIn(name, codexHome, loaded).flatMap(({ path, source, isHeld }) =>
    source === null ? [] : [isHeld ? source : path],
  );
  return [...(existsSync(`${own}/.`) ? pathsIn(own) : []), ...inProject];
}

/** The `.codexignore` files that hold in `cwd`. They need no trust, since they only hide. */
export function ignoreFiles(codexHome: string, cwd: string): SettingsFile[] {
  const folders: string[] = [];
  for (let each: Project | null = findProject(cwd); each; each = enclosingProject(codexHome, each))
    folders.unshift(...each.folders);
  return folders.map((folder) => settingsFile(codexHome, join(folder, ".codexignore")));
}

/** The settings files of `cwd` that wait for the user's agreement. */
export function heldSettings(codexHome: string, cwd: string, loaded: Folders): SettingsFile[] {
  return [
    ...["config.toml", "hooks.json"].flatMap((name) => projectFiles(name, codexHome, loaded)),
    ...["rules", "agents"].flatMap((name) => projectFilesIn(name, codexHome, loaded)),
    ...ignoreFiles(codexHome, cwd).filter(({ source }) => source !== null),
  ].filter(({ isHeld }) => isHeld);
}

export function heldWarning({ path, source }: SettingsFile): string {
  return heldMessage(path, source === null ? "It is not read" : "Its earlier version holds");
}
