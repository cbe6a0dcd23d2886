export type { ThreadHost } from "./host.ts";
export { closeServices, openServices, type ServiceOptions, type Services } from "./services.ts";
export { checkFolder, sandboxPolicy, type ThreadSettings } from "./settings.ts";
export { type Opener, type Opening, ThreadManager } from "./thread-manager.ts";
export type { CodexThread } from "./thread.ts";
export { variableRules } from "./tools/command-sessions.ts";
