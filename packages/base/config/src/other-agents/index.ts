export { otherRules, otherRulesIn, type OtherRule, type PathPattern, roleEntryRules } from "./permissions.ts";
export { markdownIn, type OtherAgents, otherFolders, otherInstructions, otherRoleFiles } from "./places.ts";
export { faultOfUnset, otherServers, SERVER_FAULT, withVariables } from "./servers.ts";
export { claudeSettings, otherHooks } from "./settings.ts";
export { otherFilesFound, unusedOtherSettings } from "./survey.ts";
export { ourToolNames } from "./tool-names.ts";
