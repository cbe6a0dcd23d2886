import { mkdirSync } from "node:fs";
import type { LoadedConfig } from "@codex/config";
import type { Contribution, CurrentConfig, Extension, Participant, ThreadPort } from "@codex/extension";
import { errorMessage, isRecord, type PluginPart } from "@codex/protocol";
import type { Tool } from "@codex/tools";
import type { Plugin } from "./manifest.ts";
import { agentFilesOf, serversOf, toolsOf } from "./parts.ts";
import { pluginTool } from "./plugin-tool.ts";
import { installedPlugin, isPluginEnabled } from "./store.ts";

/** Offers the tools of plugins, reports those that are broken, and tells other capabilities what plugins bring. */
export class Plugins implements Extension {
  readonly name = "Plugins";
  readonly #codexHome: string;
  readonly #currentConfig: CurrentConfig;

  constructor(codexHome: string, currentConfig: CurrentConfig) {
    this.#codexHome = codexHome;
    this.#currentConfig = currentConfig;
  }

  contributions(part: PluginPart, loaded: LoadedConfig): Contribution[] {
    return this.#active(loaded).flatMap(({ parts }) => parts[part]);
  }

  /** Markdown files that each describe a role. */
  agentFiles(loaded: LoadedConfig): string[] {
    return this.#active(loaded).flatMap(agentFilesOf);
  }

  /** In the shape of `[mcp_servers]`. Of two with one name, the earlier plugin's counts. */
  mcpServers(loaded: LoadedConfig, env: NodeJS.ProcessEnv): Record<string, unknown> {
    const entries = this.#active(loaded).flatMap((plugin) =>
      Object.entries(serversOf(plugin, [], env)).map(([name, server]): [string, unknown] => {
        const chosen = loaded.config.plugins?.[plugin.id]?.mcp_servers?.[name];
        return [name, isRecord(chosen) ? { ...server, ...chosen } : server];
      }),
    );
    return Object.fromEntries(entries.toReversed());
  }

  join(thread: ThreadPort): Participant {
    let tools: Tool[] = [];
    const beginTurn = async (): Promise<void> => {
      const plugins = this.#active(await this.#currentConfig(thread.loaded), (message) => thread.warn(message));
      tools = plugins.flatMap((plugin) => {
        const problems = [...plugin.problems];
        const entries = toolsOf(plugin, problems);
        serversOf(plugin, problems);
        for (const problem of problems) thread.warn(`Plugin ${plugin.id}: ${problem}`);
        return entries.map((entry) => pluginTool(plugin.manifest.name, entry, thread));
      });
    };
    return { beginTurn, tools: () => tools };
  }

  /** The enabled plugins that can be read, without the parts that are switched off. */
  #active(loaded: LoadedConfig, report?: (message: string) => void): Plugin[] {
    if (loaded.config.features?.plugins === false) return [];
    return Object.entries(loaded.config.plugins ?? {}).flatMap(([id, { disabled_parts: disabledParts = [] }]) => {
      if (!isPluginEnabled(id, loaded)) return [];
      try {
        const plugin = installedPlugin(id, { codexHome: this.#codexHome, loaded });
        for (const part of disabledParts) plugin.parts[part] = [];
        mkdirSync(plugin.dataFolder, { recursive: true });
        return [plugin];
      } catch (error) {
        report?.(`Plugin ${id} is not loaded. ${errorMessage(error)}`);
        return [];
      }
    });
  }
}
