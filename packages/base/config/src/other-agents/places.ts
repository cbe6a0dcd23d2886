// Where Claude Code and Gemini CLI keep their files, and which versions of a project's files count.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { entriesOf, realPath, resolvePath } from "@codex/host";
import { copyOf, settingsFile, type SettingsFile } from "../agreements.ts";
import type { Project } from "../project.ts";

const MAX_DEPTH = 4;
export const SETTINGS_NAMES = ["settings.json", "settings.local.json"];

/** Making this reads no file. Each capability asks for its own part when it needs it. */
export interface OtherAgents {
  codexHome: string;
  env: NodeJS.ProcessEnv;
  home: string;
  /** `~/.claude`. */
  claudeHome: string;
  /** `~/.claude.json`, which has the user's MCP servers. */
  claudeState: string;
  project: Project;
  /** The folders whose files may restrict the agent, from the top down. */
  folders: string[];
  /** Those whose files may also start programs and skip questions. */
  trustedFolders: string[];
  /** With `--ignore-user-config`, the user's own settings only restrict. */
  ignoresUser: boolean;
}

export function otherAgentHomes(env: NodeJS.ProcessEnv): Pick<OtherAgents, "home" | "claudeHome" | "claudeState"> {
  const home = env.HOME || homedir();
  const moved = env.CLAUDE_CONFIG_DIR ? resolvePath(home, env.CLAUDE_CONFIG_DIR) : null;
  return { home, claudeHome: moved ?? join(home, ".claude"), claudeState: join(moved ?? home, ".claude.json") };
}

/** The `.claude` folders of `folders`, except the user's own. */
export function claudeFolders({ claudeHome }: OtherAgents, folders: string[]): string[] {
  return folders
    .map((folder) => join(folder, ".claude"))
    .filter((folder) => existsSync(folder) && realPath(folder) !== realPath(claudeHome));
}

/** The Markdown files in a folder and its subfolders, as relative paths. */
export function markdownIn(folder: string, depth = 0): string[] {
  const entries = entriesOf(folder).filter(({ name }) => !name.startsWith(".") && name !== "node_modules");
  return entries
    .flatMap((entry) => {
      if (/\.md$/i.test(entry.name)) return [entry.name];
      const mayBeFolder = entry.isDirectory() ? depth < MAX_DEPTH : entry.isSymbolicLink() && depth === 0;
      return mayBeFolder ? markdownIn(join(folder, entry.name), depth + 1).map((name) => join(entry.name, name)) : [];
    })
    .sort();
}

/** None if the file is not there and never was. One that cannot be read does not count, and its reader says why. */
function versionsOf(codexHome: string, path: string): SettingsFile[] {
  if (!existsSync(path) && !existsSync(copyOf(codexHome, path))) return [];
  try {
    return [settingsFile(codexHome, path)];
  } catch {
    return [{ path, source: null, isHeld: false }];
  }
}

export function claudeSettingsIn(codexHome: string, folder: string): SettingsFile[] {
  return SETTINGS_NAMES.flatMap((name) => versionsOf(codexHome, join(folder, ".claude", name)));
}

export function serverListIn(codexHome: string, folder: string): SettingsFile[] {
  return versionsOf(codexHome, join(folder, ".mcp.json"));
}

export function claudeRolesIn(codexHome: string, folder: string): SettingsFile[] {
  const roles = join(folder, ".claude/agents");
  const names = new Set([...markdownIn(roles), ...markdownIn(copyOf(codexHome, roles))]);
  return [...names].flatMap((name) => versionsOf(codexHome, join(roles, name)));
}

/** `folders` without the home folder, whose `.claude` is the user's own. */
export function projectFolders({ claudeHome }: OtherAgents, folders: string[]): string[] {
  const own = realPath(claudeHome);
  return folders.filter((folder) => join(folder, ".claude") !== own && join(folder, ".claude") !== claudeHome);
}

/** The project's files that are held when a command may have changed them. */
export function otherSettingsFiles(others: OtherAgents): SettingsFile[] {
  const { codexHome, folders, trustedFolders } = others;
  return [
    ...projectFolders(others, folders).flatMap((folder) =>
      trustedFolders.includes(folder)
        ? [...claudeSettingsIn(codexHome, folder), ...claudeRolesIn(codexHome, folder)]
        : claudeSettingsIn(codexHome, folder).filter(({ source }) => source !== null),
    ),
    ...trustedFolders.flatMap((folder) => serverListIn(codexHome, folder)),
  ];
}

/** Files that each describe a role, from the weakest to the strongest. */
export function otherRoleFiles(others: OtherAgents | null): string[] {
  if (!others) return [];
  const own = join(others.claudeHome, "agents");
  const inProject = projectFolders(others, others.trustedFolders).flatMap((folder) =>
    claudeRolesIn(others.codexHome, folder),
  );
  return [...markdownIn(own).map((name) => join(own, name)), ...inProject.flatMap(({ source }) => source ?? [])];
}

/** Their folders of skills or commands. The project's come nearest first. They need not exist. */
export function otherFolders(
  others: OtherAgents | null,
  name: "skills" | "commands",
): { project: string[]; user: string[] } {
  if (!others) return { project: [], user: [] };
  const project = claudeFolders(others, others.project.folders.toReversed()).map((folder) => join(folder, name));
  return { project, user: [join(others.claudeHome, name)] };
}

/** The instruction files of a folder of the project, or with null the user's own. `rules` may each name their paths. */
export function otherInstructions(
  others: OtherAgents | null,
  folder: string | null,
): { files: string[]; rules: string[] } {
  if (!others) return { files: [], rules: [] };
  const [claude] = folder === null ? [others.claudeHome] : claudeFolders(others, [folder]);
  const inClaude = claude === undefined ? [] : [join(claude, "CLAUDE.md")];
  const files =
    folder === null
      ? [...inClaude, join(others.env.GEMINI_CLI_HOME || others.home, ".gemini/GEMINI.md")]
      : [join(folder, "CLAUDE.md"), ...inClaude, join(folder, "GEMINI.md"), join(folder, "CLAUDE.local.md")];
  const rules =
    claude === undefined ? [] : markdownIn(join(claude, "rules")).map((name) => join(claude, "rules", name));
  return { files: files.filter((path) => existsSync(path)), rules };
}
