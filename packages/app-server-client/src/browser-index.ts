// The part of this package that a browser can load: nothing here may reach a module of Node.
export { hookStanding } from "./add-on-text.ts";
export { agentCallText } from "./agent-text.ts";
export { AppServerClient } from "./client.ts";
export * from "./form-field.ts";
export { mcpHealth, startMcpSignIn } from "./mcp.ts";
export { relativePath } from "./relative-path.ts";
export { confirming, conflictText, refLines, restorationWarnings } from "./restoration-text.ts";
export { scriptOf } from "./script-text.ts";
export { accountText, type SignInRequest, startSignIn } from "./sign-in.ts";
export { PastNotices } from "./past-notices.ts";
export { ThreadState } from "./thread-state.ts";
export type { OpenTransport } from "./transport.ts";
export { costText, usageText } from "./usage-text.ts";
export { visibleText } from "./visible-text.ts";
export { HELD_FILES_TEXT, heldFileChange, heldFileFacts } from "./held-file-text.ts";
export { type ApprovalView, commandApprovalView, fileApprovalView } from "./approval-choices.ts";
