export { addMarketplace, removeMarketplace, upgradeMarketplaces } from "./marketplace-sources.ts";
export {
  entryIn,
  findEntry,
  listMarketplaces,
  type MarketplaceEntry,
  summaryOf,
  withOfferedPlugin,
} from "./marketplaces.ts";
export { type Plugin, readPlugin } from "./manifest.ts";
export { agentFilesOf, serversOf, toolsOf } from "./parts.ts";
export { Plugins } from "./plugins.ts";
export { withPluginFrom } from "./sources.ts";
export { configurePlugin, installedPlugin, installPlugin, isPluginEnabled, uninstallPlugin } from "./store.ts";
