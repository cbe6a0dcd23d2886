// What there is of other agents' set-ups, and what of it has no effect here.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { isRecord } from "@codex/protocol";
import { otherRules } from "./permissions.ts";
import { claudeFolders, type OtherAgents, SETTINGS_NAMES } from "./places.ts";
import { otherServers } from "./servers.ts";
import { claudeSettings, claudeState } from "./settings.ts";

/** The last two hold already: a trusted project's servers all start. */
const USED_KEYS = [
  "$schema",
  "permissions",
  "hooks",
  "disableAllHooks",
  "env",
  "enabledPlugins",
  "disabledMcpjsonServers",
  "enabledMcpjsonServers",
  "enableAllProjectMcpServers",
];

function existing(folder: string, names: string[]): string[] {
  return names.map((name) => join(folder, name)).filter((path) => existsSync(path));
}

/** Their files and folders, apart from instructions. `waiting` are not read until the project is trusted. */
export function otherFilesFound(others: OtherAgents): { used: string[]; waiting: string[] } {
  const { claudeHome, project, trustedFolders } = others;
  const used: string[] = [];
  const waiting: string[] = [];
  for (const folder of project.folders) {
    const claude = claudeFolders(others, [folder]);
    used.push(...claude.flatMap((each) => existing(each, [...SETTINGS_NAMES, "skills", "commands"])));
    const starting = [...claude.flatMap((each) => existing(each, ["agents"])), ...existing(folder, [".mcp.json"])];
    (trustedFolders.includes(folder) ? used : waiting).push(...starting);
  }
  if (existsSync(claudeHome)) used.push(...existing(claudeHome, ["settings.json", "skills", "commands", "agents"]));
  const { mcpServers, projects } = claudeState(others).table;
  const ofProject = isRecord(projects) ? projects[project.trustRoot] : undefined;
  const lists = [mcpServers, isRecord(ofProject) ? ofProject.mcpServers : undefined];
  if (lists.some((list) => isRecord(list) && Object.keys(list).length > 0)) used.push(others.claudeState);
  return { used, waiting };
}

/** One sentence for each thing. */
export function unusedOtherSettings(others: OtherAgents): string[] {
  const ofSettings = claudeSettings(others).flatMap(({ path, table, fault, isTrusted, folder }) => {
    const permissions = isRecord(table.permissions) ? table.permissions : {};
    const keys = [
      ...Object.keys(table).filter((key) => !USED_KEYS.includes(key)),
      ...Object.keys(permissions).flatMap((key) => (/^(allow|ask|deny)$/.test(key) ? [] : `permissions.${key}`)),
    ];
    const plugins = Object.entries(isRecord(table.enabledPlugins) ? table.enabledPlugins : {});
    const enabled = plugins.flatMap(([id, isOn]) => (isOn ? [id] : []));
    const onlyRestricts = !isTrusted && (table.hooks ?? permissions.allow) != null;
    return [
      fault && `${fault} Only its deny and ask rules hold.`,
      onlyRestricts &&
        `The hooks and allow rules in ${path} are not used${folder === null ? "" : " until you trust the project and the file"}.`,
      keys.length > 0 && `These keys in ${path} have no effect: ${keys.join(", ")}.`,
      table.env != null &&
        `env in ${path} only fills \${VAR} in MCP servers. For commands, use shell_environment_policy.set.`,
      enabled.length > 0 &&
        `The plugins in ${path} load once you add them with codex plugin add: ${enabled.join(", ")}.`,
    ].filter((line) => typeof line === "string");
  });
  const unread = [others.home, ...others.project.folders].flatMap((folder) =>
    existing(folder, [".claude/output-styles", ".gemini/settings.json", ".gemini/commands"]),
  );
  return [
    ...otherFilesFound(others).waiting.map((path) => `${path} is not read until you trust this project.`),
    ...ofSettings,
    ...otherRules(others).unused,
    ...otherServers(others).faults,
    ...unread.map((path) => `${path} is in a format that codex does not read.`),
  ];
}
