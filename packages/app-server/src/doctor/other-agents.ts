import { type LoadedConfig, otherFolders, otherServers, SERVER_FAULT, unusedOtherSettings } from "@codex/config";
import { isWithin, realPath } from "@codex/host";
import { type DoctorCheck, isRecord } from "@codex/protocol";
import { findPrompts } from "@codex/skills";
import type { Call } from "../handler.ts";
import { foundLine, instructionsFound } from "../other-agents.ts";
import { ok, warning } from "./check.ts";

const ID = "other agents";

async function unusedAddOns(loaded: LoadedConfig, { capabilities, services }: Call): Promise<string[]> {
  const folders = (["skills", "commands"] as const)
    .flatMap((name) => Object.values(otherFolders(loaded.otherAgents, name)).flat())
    .flatMap((folder) => [folder, realPath(folder)]);
  const skills = await capabilities.skills.find(loaded);
  const prompts = await findPrompts({ loaded, codexHome: services.codexHome, fromPlugins: [] });
  const { hooks, unused: unusedHooks } = await capabilities.hooks.find(loaded);
  const unread = hooks.filter(
    (hook) => hook.isForClaude && hook.pluginId === null && hook.enabled && hook.trustStatus !== "trusted",
  );
  return [
    ...[...skills.errors, ...prompts.errors]
      .filter(({ path }) => folders.some((folder) => isWithin(folder, path)))
      .map(({ path, message }) => `${path} is not loaded. ${message}`),
    ...(await capabilities.spawner.roles(loaded)).unused,
    ...unusedHooks,
    ...unread.map(({ sourcePath }) => `The hooks in ${sourcePath} run once you trust them, with codex hooks trust.`),
  ];
}

/** Starts no hook or server. There is no line where nothing was found. */
export async function checkOtherAgents(loaded: LoadedConfig, call: Call): Promise<DoctorCheck[]> {
  if (!loaded.otherAgents) return [];
  const { codexHome } = call.services;
  const found = foundLine(loaded, codexHome);
  const unused = new Set([
    ...instructionsFound(loaded, codexHome).flatMap(({ files, replacedBy }) =>
      replacedBy ? files.map((path) => `${path} is not read, since ${replacedBy} takes its place.`) : [],
    ),
    ...unusedOtherSettings(loaded.otherAgents),
    ...Object.entries(otherServers(loaded.otherAgents).servers).flatMap(([name, entry]) => {
      const own = loaded.config.mcp_servers?.[name];
      if (isRecord(own) && (own.command ?? own.url))
        return `The MCP server ${name} gives way to the one in config.toml.`;
      const fault: unknown = Reflect.get(entry, SERVER_FAULT);
      return typeof fault === "string" ? `The MCP server ${name} is not started. ${fault}` : [];
    }),
    ...(await unusedAddOns(loaded, call)),
  ]);
  if (unused.size === 0) return found === null ? [] : [ok(ID, found)];
  const detail = [...(found === null ? [] : [found]), ...unused].join("\n");
  return [warning(ID, detail, "docs/guides/from-claude-code.md says what carries over.")];
}
