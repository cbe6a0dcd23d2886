import type { Infer, InferInput } from "../lazy.ts";
import { accountMethods } from "./account.ts";
import { checkpointMethods } from "./checkpoints.ts";
import { ruleMethods } from "./rules.ts";
import { agentMethods } from "./agents.ts";
import { commandMethods } from "./command.ts";
import { configMethods } from "./config.ts";
import { doctorMethods } from "./doctor.ts";
import { featuresMethods } from "./features.ts";
import { fileSearchMethods } from "./file-search.ts";
import { fsMethods } from "./fs.ts";
import { handshakeMethods } from "./handshake.ts";
import { inventoryMethods } from "./inventory.ts";
import { legacyMethods } from "./legacy.ts";
import { mcpMethods } from "./mcp.ts";
import { memoryMethods } from "./memory.ts";
import { modelMethods } from "./model.ts";
import { providerMethods } from "./provider.ts";
import { providerSetupMethods } from "./provider-setup.ts";
import { hooksMethods } from "./hooks.ts";
import { pluginsMethods } from "./plugins.ts";
import { promptsMethods } from "./prompts.ts";
import { skillsMethods } from "./skills.ts";
import { settingsFileMethods } from "./settings-files.ts";
import { workspaceMethods } from "./workspace.ts";
import { worktreeMethods } from "./worktrees.ts";
import { portMethods } from "./ports.ts";
import { promptHistoryMethods } from "./prompt-history.ts";
import { threadMethods } from "./thread.ts";
import { threadFilingMethods } from "./thread-filing.ts";
import { threadHistoryMethods } from "./thread-history.ts";
import { threadManageMethods } from "./thread-manage.ts";
import { threadQueueMethods } from "./thread-queue.ts";
import { threadShellMethods } from "./thread-shell.ts";
import { turnMethods } from "./turn.ts";

export type { MessageSpec, MethodSpec } from "./spec.ts";
export { ConfigEdit, ConfigLayer, ConfigLayerMetadata, ConfigWriteResponse, EffectiveSetting } from "./config.ts";
export { DoctorCheck } from "./doctor.ts";
export { FuzzyFileSearchResult } from "./file-search.ts";
export { CheckpointSummary, LeftOutReason, Restoration } from "./checkpoints.ts";
export { Memory, MemoryScope } from "./memory.ts";
export { ThreadGoal } from "./agents.ts";
export { Model } from "./model.ts";
export { CommandOptions } from "./command.ts";
export { CustomGatewaySettings, ModelProviderSummary } from "./provider.ts";
export { ProviderSetup, SetupFault } from "./provider-setup.ts";
export {
  HOOK_EVENTS,
  type HookChange,
  type HookEventName,
  HookMetadata,
  HookRunSummary,
  isRemovableHook,
} from "./hooks.ts";
export {
  type Marketplaces,
  PLUGIN_PARTS,
  type PluginPart,
  type PluginReview,
  type PluginSource,
  PluginSummary,
} from "./plugins.ts";
export type { HeldFile } from "./workspace.ts";
export { unmergedWorkText, type Worktree } from "./worktrees.ts";
export type { SavedPrompt } from "./prompts.ts";
export type { SettingsFile } from "./settings-files.ts";
export { SkillMetadata, SkillsListEntry } from "./skills.ts";
export { type LackingParams, unsupportedParams } from "./unsupported-params.ts";
export { notSupported, unsupportedMethods } from "./unsupported.ts";
export { type NewThreadOptions, OpenedThread, ThreadOptions } from "./thread.ts";
export { AttachmentKey, ThreadAttachment } from "./thread-filing.ts";
export { QueuedSubmission } from "./thread-queue.ts";
export { TurnOverrides } from "./turn.ts";

/** Every request that a client can make. Types and validation on both sides come from this table. */
export const methods = {
  ...handshakeMethods,
  ...threadMethods,
  ...threadHistoryMethods,
  ...threadManageMethods,
  ...threadFilingMethods,
  ...threadQueueMethods,
  ...threadShellMethods,
  ...portMethods,
  ...turnMethods,
  ...agentMethods,
  ...configMethods,
  ...accountMethods,
  ...doctorMethods,
  ...memoryMethods,
  ...modelMethods,
  ...mcpMethods,
  ...fileSearchMethods,
  ...commandMethods,
  ...checkpointMethods,
  ...ruleMethods,
  ...fsMethods,
  ...providerMethods,
  ...providerSetupMethods,
  ...featuresMethods,
  ...skillsMethods,
  ...promptsMethods,
  ...hooksMethods,
  ...pluginsMethods,
  ...legacyMethods,
  ...inventoryMethods,
  ...workspaceMethods,
  ...worktreeMethods,
  ...settingsFileMethods,
  ...promptHistoryMethods,
};

export type Method = keyof typeof methods;
/** As a client writes them. */
export type Params<M extends Method> = InferInput<(typeof methods)[M]["params"]>;
/** As a handler gets them. */
export type ParsedParams<M extends Method> = Infer<(typeof methods)[M]["params"]>;
export type Result<M extends Method> = Infer<(typeof methods)[M]["result"]>;

export function isMethod(name: string): name is Method {
  return Object.hasOwn(methods, name);
}
