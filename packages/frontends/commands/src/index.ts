export { Daemon } from "./daemon.ts";
export { listFeatures, switchFeature } from "./features.ts";
export { printPromptInput } from "./prompt-input.ts";
export { doctor } from "./doctor.ts";
export { changeHooks, listHooks } from "./hooks.ts";
export { addMarketplace, listMarketplaces, removeMarketplace, upgradeMarketplaces } from "./marketplaces.ts";
export * from "./plugins.ts";
export { addSkills, listPrompts, listSkills, removeSkill, switchSkill } from "./skills.ts";
export { listLogins, loginStatus, loginWithKey, logout, signIn, useAccount } from "./login.ts";
export { installMcpServer, type InstallOptions, searchMcpCatalog } from "./mcp/catalog.ts";
export {
  addMcpServer,
  type AddOptions,
  checkMcpServers,
  getMcpServer,
  listMcpServers,
  removeMcpServer,
} from "./mcp/servers.ts";
export { loginToMcpServer, logoutOfMcpServer, type McpLoginOptions } from "./mcp/sign-in.ts";
export { listModels } from "./models.ts";
export { type Command, runCommand } from "./run-command.ts";
export { checkRules, listDecisions } from "./policy.ts";
export { deleteThread, queueMessage, searchThreads, setArchived } from "./threads.ts";
export { listCheckpoints, restore } from "./undo.ts";
export { addMemory, listMemories, settleMemories } from "./memory.ts";
export { listRoles, printTrajectory } from "./agents.ts";
export { listGoals, showGoal, stopGoal } from "./goals.ts";
export { trustFiles } from "./trust.ts";
export { listHosts, removeHost } from "./hosts.ts";
