import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { LoadedConfig } from "@codex/config";

/** Users who wrote `.rules` files must know that nothing enforces them. */
export function ruleWarnings(codexHome: string, { project, trust }: LoadedConfig): string[] {
  const projectFolders = trust === "trusted" ? project.folders.map((folder) => join(folder, ".codex")) : [];
  return [...new Set([codexHome, ...projectFolders])]
    .map((folder) => join(folder, "rules"))
    .filter((folder) => existsSync(`${folder}/.`) && readdirSync(folder).some((name) => name.endsWith(".rules")))
    .map(
      (folder) => `The rules in ${folder} are not enforced: only the sandbox and the approval policy limit commands.`,
    );
}
