import { existsSync } from "node:fs";
import { join } from "node:path";
import { pathsIn } from "./files.ts";
import type { LoadedConfig } from "./load.ts";

/** What the folder `name` holds: first in the home folder, then in each `.codex` of a trusted project, from its root down. */
export function settingsFilesIn(name: string, codexHome: string, { project, trust }: LoadedConfig): string[] {
  const inProject = trust === "trusted" ? project.folders.map((folder) => join(folder, ".codex")) : [];
  return [...new Set([codexHome, ...inProject])]
    .map((folder) => join(folder, name))
    .filter((folder) => existsSync(`${folder}/.`))
    .flatMap(pathsIn);
}
