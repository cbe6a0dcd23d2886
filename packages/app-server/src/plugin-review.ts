// What a plugin brings, as each capability reads its own part.
import { basename } from "node:path";
import type { LoadedConfig } from "@codex/config";
import { hooksOfPlugin } from "@codex/hooks";
import { agentFilesOf, isPluginEnabled, type Plugin, serversOf, toolsOf } from "@codex/plugins";
import type { PluginReview } from "@codex/protocol";
import { promptsOfPlugin, skillsOfPlugin } from "@codex/skills";

type Content = PluginReview["contents"][number];

function word(text: string): string {
  return /^[\w./:=@-]+$/.test(text) ? text : JSON.stringify(text);
}

/** Variables are shown too, since they can change what a command does. */
function serverContents(plugin: Plugin, problems: string[]): Content[] {
  return Object.entries(serversOf(plugin, problems)).map(
    ([name, { command, args = [], env = {}, cwd: _cwd, url, ...rest }]) => {
      const own = Object.entries(env).filter(([key]) => !/^(CLAUDE_)?PLUGIN_(ROOT|DATA)$/.test(key));
      const words = [...own.map(([key, value]) => `${key}=${value}`), command ?? url ?? "", ...args].map(word);
      const settings = Object.keys(rest).length > 0 ? ` with ${JSON.stringify(rest)}` : "";
      return { part: "mcp", name, runs: words.join(" ") + settings };
    },
  );
}

export async function reviewPlugin(plugin: Plugin, loaded: LoadedConfig): Promise<PluginReview> {
  const { id, root, manifest, parts } = plugin;
  const skills = await skillsOfPlugin(parts.skills, loaded);
  const prompts = await promptsOfPlugin(parts.prompts);
  const hooks = hooksOfPlugin(parts.hooks, loaded);
  const faults = [...skills.errors, ...prompts.errors].map(({ path, message }) => `${path}: ${message}`);
  const problems = [...plugin.problems, ...faults, ...hooks.warnings, ...hooks.errors.map(({ message }) => message)];
  const contents = [
    ...skills.skills.map(({ name }): Content => ({ part: "skills", name, runs: null })),
    ...prompts.data.map(({ name }): Content => ({ part: "prompts", name, runs: null })),
    ...agentFilesOf(plugin).map((path): Content => ({ part: "agents", name: basename(path, ".md"), runs: null })),
    ...hooks.hooks.map(({ eventName, command }): Content => ({ part: "hooks", name: eventName, runs: command })),
    ...toolsOf(plugin, problems).map(({ name, command }): Content => ({ part: "tools", name, runs: command })),
    ...serverContents(plugin, problems),
  ];
  return {
    pluginId: id,
    version: basename(root),
    installedPath: root,
    description: manifest.description ?? null,
    enabled: isPluginEnabled(id, loaded),
    disabledParts: loaded.config.plugins?.[id]?.disabled_parts ?? [],
    contents,
    problems,
  };
}
