export { addServer, removeServer } from "./config-edits.ts";
export { Mcp } from "./mcp.ts";
export { authStatus, forgetSignIn } from "./oauth/store.ts";
export { promptInput } from "./prompts.ts";
export type { McpServer } from "./server.ts";
export { launchFault, type ServerSettings, programPlace } from "./settings.ts";
export { knownStatus, statusOf } from "./status.ts";
export { installEntry, searchCatalog } from "./catalog/catalog.ts";
