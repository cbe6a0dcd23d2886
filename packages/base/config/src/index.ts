export { ConfigWriteError, editUserConfig, type KeyEdit } from "./edit.ts";
export { pathsIn, readJsonFile, readOptionalText } from "./files.ts";
export { installFolder, isInside, pathInside } from "./bundles.ts";
export type { DapServerConfig } from "./code-tools-schema.ts";
export { withCurrentAddOns } from "./refresh.ts";
export { readToml } from "./layer.ts";
export { loadConfig, type LoadedConfig, overridesTable } from "./load.ts";
export { McpServerConfig } from "./mcp-schema.ts";
export { findCodexHome } from "./codex-home.ts";
export { findProject, type Project, type Trust, trustOf } from "./project.ts";
export { isRepositoryRoot } from "./repository.ts";
export { Config, type ProviderConfig } from "./schema.ts";
export type { PermissionsConfig } from "./permissions-schema.ts";
export type { Requirements } from "./requirements.ts";
export { isAgentsSetting, RoleConfig } from "./agents-schema.ts";
export {
  heldSettings,
  ignoreFiles,
  isPlantedRepository,
  noteSettings,
  projectFiles,
  settingsFilesIn,
} from "./settings-folders.ts";
export { type SettingsFile, agreeToScript, agreeToSettings, digestOf, heldMessage } from "./agreements.ts";
export {
  type CommandPlace,
  escalatedEnvironment,
  typedEnvironment,
  type Launch,
  launchEnvironment,
  type LaunchPlace,
  planLaunch,
  planOutsideLaunch,
} from "./launch.ts";
export { agreeToFolder, folderChanges } from "./code-folders.ts";
export { withSettingsLock } from "./settings-lock.ts";
export { matchesInTime } from "./timed-match.ts";
export { scratchFolder } from "./scratch.ts";
export type { SearchConfig } from "./search-schema.ts";
export { mergeTables, valueAt } from "./tables.ts";
export { parseKey } from "./toml.ts";
export { configView, layersView, originsView } from "./view.ts";
export { type ConfigWrite, writeConfig } from "./write.ts";
export { listFeatures } from "./features.ts";
export { unusedKeys } from "./unused-keys.ts";
export { trustedEnvironment, trustedProgram, writableTest } from "./trusted-programs.ts";
export { beginWritePeriod, keepWritePeriods } from "./write-periods.ts";
export { mayBeWritten, refusePlantedLink } from "./written-files.ts";
export { writeOutputFile } from "./output-file.ts";
export { ProfileCode } from "./profile-code.ts";
export * from "./other-agents/index.ts";
