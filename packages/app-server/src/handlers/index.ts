import type { Handlers } from "../handler.ts";
import { accountHandlers } from "./account.ts";
import { checkpointHandlers } from "./checkpoints.ts";
import { roleHandlers } from "./roles.ts";
import { ruleHandlers } from "./rules.ts";
import { agentHandlers } from "./agents.ts";
import { goalHandlers } from "./goals.ts";
import { commandHandlers } from "./command.ts";
import { configHandlers } from "./config.ts";
import { doctorHandlers } from "./doctor.ts";
import { featuresHandlers } from "./features.ts";
import { fileSearchHandlers } from "./file-search.ts";
import { fsHandlers } from "./fs.ts";
import { handshakeHandlers } from "./handshake.ts";
import { portHandlers } from "./ports.ts";
import { promptHistoryHandlers } from "./prompt-history.ts";
import { inventoryHandlers } from "./inventory.ts";
import { legacyHandlers } from "./legacy.ts";
import { mcpHandlers } from "./mcp.ts";
import { memoryHandlers } from "./memory.ts";
import { modelHandlers } from "./model.ts";
import { providerHandlers } from "./provider.ts";
import { heldFileHandlers } from "./held-files.ts";
import { hooksHandlers } from "./hooks.ts";
import { pluginsHandlers } from "./plugins.ts";
import { settingsFileHandlers } from "./settings-files.ts";
import { skillsHandlers } from "./skills.ts";
import { threadFilingHandlers } from "./thread-filing.ts";
import { threadHistoryHandlers } from "./thread-history.ts";
import { threadManageHandlers } from "./thread-manage.ts";
import { threadOpenHandlers } from "./thread-open.ts";
import { threadQueueHandlers } from "./thread-queue.ts";
import { threadReadHandlers } from "./thread-read.ts";
import { threadShellHandlers } from "./thread-shell.ts";
import { turnHandlers } from "./turn.ts";
import { workspaceHandlers } from "./workspace.ts";
import { worktreeHandlers } from "./worktrees.ts";

export const handlers: Handlers = {
  ...handshakeHandlers,
  ...threadOpenHandlers,
  ...threadReadHandlers,
  ...threadHistoryHandlers,
  ...threadManageHandlers,
  ...threadFilingHandlers,
  ...threadQueueHandlers,
  ...threadShellHandlers,
  ...portHandlers,
  ...turnHandlers,
  ...agentHandlers,
  ...roleHandlers,
  ...goalHandlers,
  ...configHandlers,
  ...accountHandlers,
  ...doctorHandlers,
  ...memoryHandlers,
  ...modelHandlers,
  ...mcpHandlers,
  ...fileSearchHandlers,
  ...commandHandlers,
  ...checkpointHandlers,
  ...ruleHandlers,
  ...fsHandlers,
  ...providerHandlers,
  ...featuresHandlers,
  ...skillsHandlers,
  ...heldFileHandlers,
  ...hooksHandlers,
  ...pluginsHandlers,
  ...legacyHandlers,
  ...inventoryHandlers,
  ...workspaceHandlers,
  ...worktreeHandlers,
  ...settingsFileHandlers,
  ...promptHistoryHandlers,
};
