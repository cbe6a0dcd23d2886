export { addMarketplace, removeMarketplace, upgradeMarketplaces } from "./marketplace-sources.ts";
export { entryIn, listMarketplaces, summaryOf, withOfferedPlugin } from "./marketplaces.ts";
export type { Plugin } from "./manifest.ts";
export { agentFilesOf, serversOf, toolsOf } from "./parts.ts";
export { Plugins } from "./plugins.ts";
export { withPluginFrom } from "./sources.ts";
export { configurePlugin, installedPlugin, installPlugin, isPluginEnabled, uninstallPlugin } from "./store.ts";
