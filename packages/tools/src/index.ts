export {
  CumulativeDiff,
  type FileEdit,
  finishInterruptedWrites,
  journalIn,
  type Overwrite,
  type Unmasking,
} from "@codex/apply-patch";
export { isToolName, splitEdits, withOwnName } from "./arguments/foreign-tools.ts";
export { builtinTools } from "./builtin.ts";
export { CommandSessions, type CommandSessionsOptions } from "./commands/sessions.ts";
export { type ProgramAnswer, type ProgramCall, runWithInput } from "./commands/run-with-input.ts";
export { ShellEnvironment } from "./commands/shell-environment.ts";
export { commandVariables, type EnvPolicy, type VariableRules } from "./commands/variables.ts";
export { loadImage } from "./files/view-image.ts";
export { fitImages } from "./images/fit-image.ts";
export { OutputBuffer, truncateMiddle } from "./output-buffer.ts";
export { IgnoreRules } from "./patterns/ignore-rules.ts";
export { ToolRegistry } from "./registry.ts";
export { bundledRipgrep } from "./ripgrep.ts";
export { parseArguments, toolSpec } from "./schema.ts";
export * from "./tool.ts";
export { runUserCommand, userCommandItem } from "./commands/user-command.ts";
export { FileSearch } from "./file-search/file-search.ts";
export { dynamicCallItem, shownAction, type ShownResult } from "./shown-action.ts";
export { commandItem } from "./commands/command-item.ts";
export type { CommandSession } from "./commands/session.ts";
export { checkVisible, isVisible, resolveToolPath, statOrRefuse, statRegularFile } from "./files/access.ts";
export { runRipgrep } from "./files/run-ripgrep.ts";
export { type BuiltInHelper, type Helper, HelperCatalog, type HelperPlace } from "./helpers/catalog.ts";
export { boundedFrames } from "./helpers/bounded-frames.ts";
export { HelperFolder } from "./helpers/helper-folder.ts";
export { type Link, startHelper } from "./helpers/helper-process.ts";
export { TimedOut, withTimeLimit } from "./helpers/time-limit.ts";
export type { Blocked } from "./commands/blocked.ts";
