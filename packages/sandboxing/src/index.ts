export { isHeldPlaceholder } from "./bubblewrap/placeholders.ts";
export type { OutputListener, StreamName, TerminalSize } from "./channel.ts";
export { describeSandbox, type SandboxReport, sandboxWarning } from "./choose-backend.ts";
export { networkVariables, type Place, resolveConfinement } from "./confinement.ts";
export { ancestors, canRead, canWrite, isWithin, realPath } from "./paths.ts";
export { findPrograms, isExecutable } from "./programs.ts";
export { runInForeground } from "./run-in-foreground.ts";
export type { RunningProcess } from "./running-process.ts";
export { type ProcessOptions, StartError, startProcess } from "./start-process.ts";
