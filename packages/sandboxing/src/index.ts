export type { Activity } from "./activity.ts";
export type { PendingWrite, WriteCheck } from "./backend.ts";
export type { StreamName } from "./channel.ts";
export { canPauseWrites, describeSandbox, sandboxWarning, usesRuntime } from "./choose-backend.ts";
export { networkVariables, type ConfinementContext, resolveConfinement } from "./confinement.ts";
export { FolderChanges } from "./folder-changes.ts";
export { CommitSigner } from "./git/signing.ts";
export { allowsMore, canEdit, canRead, canWrite, isCredential, userMayWrite } from "./access.ts";
export { isPlaceholder } from "./revert/placeholders.ts";
export { runInForeground } from "./run-in-foreground.ts";
export { WINDOWS_GAPS, type WindowsGap } from "./runtime/gaps.ts";
export {
  acceptedWindowsGaps,
  removeWindowsSandbox,
  setUpWindowsSandbox,
  windowsSandboxStatus,
} from "./runtime/windows-setup.ts";
export type { RunningProcess } from "./running-process.ts";
export { Sandbox } from "./sandbox.ts";
export { prepareForCommand, type ProcessOptions, StartError, startProcess } from "./start-process.ts";
export { hostKind, normalHost } from "./proxy/addresses.ts";
export { allowingEntries, checkHostEntries } from "./proxy/allow-list.ts";
export {
  type HostAnswer,
  type HostApprover,
  type HostCaller,
  type HostEvent,
  HostGate,
  type HostRequest,
  subjectOf as hostSubject,
} from "./proxy/host-gate.ts";
export { type Listening, listenOnLoopback } from "./ports/forward.ts";
export { machinePorts } from "./ports/machine-ports.ts";
export { openProxy } from "./ports/open-proxy.ts";
export { ServerPorts } from "./ports/server-ports.ts";
export { linkedGitFolders, readConfigText } from "./git/locate.ts";
export { TreeSearch } from "./git/tree-search.ts";
