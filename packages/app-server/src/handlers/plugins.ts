import { homedir } from "node:os";
import { findProject, type LoadedConfig } from "@codex/config";
import { hooksOfPlugin, saveHookState } from "@codex/hooks";
import {
  addMarketplace,
  configurePlugin,
  entryIn,
  installedPlugin,
  installPlugin,
  listMarketplaces,
  removeMarketplace,
  serversOf,
  summaryOf,
  uninstallPlugin,
  upgradeMarketplaces,
  withOfferedPlugin,
  withPluginFrom,
} from "@codex/plugins";
import { type PluginReview, SkillMetadata, UserError } from "@codex/protocol";
import { skillsOfPlugin } from "@codex/skills";
import type { Call, Handlers } from "../handler.ts";
import { checkAbsolute } from "../workspace/files.ts";
import { pageOf } from "../paging.ts";
import { reviewPlugin } from "../plugin-review.ts";
import { configAt } from "./config.ts";
import { announceSkillChange } from "./skills.ts";

interface Search {
  codexHome: string;
  loaded: LoadedConfig;
  folders: string[];
}

async function searchIn({ services }: Call, cwds?: string[] | null): Promise<Search> {
  const projects = (cwds ?? []).map((cwd) => findProject(checkAbsolute(cwd)).root);
  const loaded = await configAt(cwds?.[0], services);
  return { codexHome: services.codexHome, loaded, folders: [services.env.HOME || homedir(), ...projects] };
}

async function review(reference: string, call: Call): Promise<PluginReview> {
  const search = await searchIn(call);
  if (search.loaded.config.features?.plugins === false)
    call.connection.warnOnce("No plugin is used while features.plugins is false.");
  return reviewPlugin(installedPlugin(reference, search), search.loaded);
}

/** Open threads read a plugin's other parts at each turn, but their MCP servers keep running. */
async function applyChange(call: Call): Promise<void> {
  announceSkillChange(call);
  await call.capabilities.mcp.reload((cwd) => configAt(cwd, call.services));
}

export const pluginsHandlers = {
  async "plugin/list"({ cwds, marketplaceKinds }, call) {
    if (marketplaceKinds?.includes("local") === false)
      throw new UserError("Only local marketplaces can be listed. The others need OpenAI's cloud.");
    return { ...listMarketplaces(await searchIn(call, cwds)), featuredPluginIds: [] };
  },

  async "plugin/installed"({ cwds, installSuggestionPluginNames: suggested }, call) {
    const { marketplaces, marketplaceLoadErrors } = listMarketplaces(await searchIn(call, cwds));
    for (const each of marketplaces)
      each.plugins = each.plugins.filter(({ installed, name }) => installed || suggested?.includes(name));
    return { marketplaces: marketplaces.filter(({ plugins }) => plugins.length > 0), marketplaceLoadErrors };
  },

  async "plugin/search"(params, call) {
    const term = params.searchTerm.trim().toLowerCase();
    const found = listMarketplaces(await searchIn(call, params.cwds)).marketplaces.flatMap(({ name, path, plugins }) =>
      plugins
        .filter((plugin) =>
          [plugin.name, plugin.interface?.shortDescription, ...plugin.keywords].join(" ").toLowerCase().includes(term),
        )
        .map((plugin) => ({ plugin, marketplaceName: name, marketplacePath: path })),
    );
    return pageOf(found, params, ({ plugin }) => plugin.id);
  },

  async "plugin/read"({ marketplacePath, pluginName }, call) {
    const search = await searchIn(call);
    const offer = entryIn(checkAbsolute(marketplacePath), pluginName);
    return withOfferedPlugin(offer, search.codexHome, async (plugin) => ({
      plugin: {
        marketplaceName: offer.id.slice(offer.name.length + 1),
        marketplacePath,
        summary: summaryOf(offer, search),
        description: plugin.manifest.description ?? null,
        skills: (await skillsOfPlugin(plugin.parts.skills, search.loaded)).skills.map((skill) =>
          SkillMetadata().parse(skill),
        ),
        hooks: hooksOfPlugin(plugin.parts.hooks, search.loaded).hooks.map(({ key, eventName }) => ({ key, eventName })),
        mcpServers: Object.keys(serversOf(plugin, [])),
        apps: [],
        appTemplates: [],
      },
    }));
  },

  async "plugin/install"({ marketplacePath, pluginName }, call) {
    const search = await searchIn(call);
    const { policy } = entryIn(checkAbsolute(marketplacePath), pluginName);
    const request = { source: pluginName, marketplace: marketplacePath, cwd: process.cwd() };
    const { id } = await withPluginFrom(request, search, (plugin) => installPlugin(plugin, search.codexHome));
    await configurePlugin(id, { enabled: true }, search.codexHome);
    await applyChange(call);
    return { authPolicy: policy?.authentication ?? "ON_INSTALL", appsNeedingAuth: [] };
  },

  async "plugin/uninstall"({ pluginId }, call) {
    await uninstallPlugin(pluginId, await searchIn(call));
    await applyChange(call);
  },

  "plugin/reconcile": () => ({
    changedPlugins: [],
    failedRemotePluginIds: [],
    failedMaterializationRemotePluginIds: [],
  }),

  async "plugin/add"(request, call) {
    const search = await searchIn(call, [request.cwd]);
    const { id } = await withPluginFrom(request, search, (plugin) => installPlugin(plugin, search.codexHome));
    const installed = await review(id, call);
    const enabled = installed.contents.every(({ runs }) => runs === null);
    if (enabled) await configurePlugin(id, { enabled }, search.codexHome);
    await applyChange(call);
    return { ...installed, enabled };
  },

  "plugin/review": ({ pluginId }, call) => review(pluginId, call),

  async "plugin/configure"({ pluginId, trustHooks, ...switches }, call) {
    const search = await searchIn(call);
    const { id, parts } = installedPlugin(pluginId, search);
    await configurePlugin(id, switches, search.codexHome);
    const hooks = trustHooks ? hooksOfPlugin(parts.hooks, search.loaded).hooks : [];
    await saveHookState(
      search.codexHome,
      hooks.map(({ key, currentHash }) => ({ key, trustedHash: currentHash })),
      hooks,
    );
    await applyChange(call);
    return review(id, call);
  },

  "marketplace/add": async (request, call) => addMarketplace(request, await searchIn(call)),
  "marketplace/remove": async ({ marketplaceName }, call) => removeMarketplace(marketplaceName, await searchIn(call)),
  "marketplace/upgrade": async ({ marketplaceName }, call) =>
    upgradeMarketplaces(marketplaceName ?? null, await searchIn(call)),
} satisfies Partial<Handlers>;
