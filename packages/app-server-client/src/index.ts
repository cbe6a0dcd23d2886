export { hookFacts, hookStanding, pluginFacts } from "./add-on-text.ts";
export { AppServerClient, type ClientOptions, type Responder } from "./client.ts";
export { inProcess } from "./in-process.ts";
export * from "./launch-options.ts";
export * from "./terminal-text.ts";
export type { OpenTransport } from "./transport.ts";
export { exitWithin } from "./forced-exit.ts";
export { StopSignals } from "./stop-signals.ts";
export { PastNotices } from "./past-notices.ts";
export { ThreadState } from "./thread-state.ts";
export { defaultSocketPath, socketPathOf } from "./address.ts";
export { proxyToSocketFile } from "./proxy.ts";
export { asRemote } from "./remote.ts";
export { runTurn } from "./run-turn.ts";
export { overSocket, type SocketOptions } from "./socket.ts";
export { mcpHealth, startMcpSignIn } from "./mcp.ts";
export { accountText, type SignInRequest, startSignIn } from "./sign-in.ts";
export { spawned } from "./spawned.ts";
export { costText, countText, usageText } from "./usage-text.ts";
export { withSavedPrompt } from "./saved-prompt.ts";
export { scriptOf } from "./script-text.ts";
export { type ApprovalView, commandApprovalView, fileApprovalView } from "./approval-choices.ts";
export { decisionText } from "./decision-text.ts";
export { confirming, conflictText, refLines, fileNames, restorationWarnings } from "./restoration-text.ts";
export { agentCallText } from "./agent-text.ts";
export { fenced } from "./markdown-text.ts";
export * from "./form-field.ts";
export { openInBrowser } from "./open-in-browser.ts";
// For the programs that a front end starts, and the files that it writes, on its own machine.
export {
  launchEnvironment,
  matchesInTime,
  planLaunch,
  scratchFolder,
  trustedEnvironment,
  writeOutputFile,
} from "@codex/config";
export { HELD_FILES_TEXT, heldFileChange, heldFileFacts } from "./held-file-text.ts";
