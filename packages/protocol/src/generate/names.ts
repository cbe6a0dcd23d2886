// What the generated types are called. The names are Codex CLI's, so that a client's imports keep working.

const IRREGULAR: Record<string, string> = {
  "account/gatewayOAuth/read": "GatewayOAuthRead",
  "account/login/cancel": "CancelLoginAccount",
  "account/login/start": "LoginAccount",
  "account/logout": "LogoutAccount",
  "account/read": "GetAccount",
  "app/installed": "AppsInstalled",
  "app/list": "AppsList",
  "app/read": "AppsRead",
  "config/mcpServer/reload": "McpServerRefresh",
  "externalAgentConfig/import/readHistories": "ExternalAgentConfigImportHistoriesRead",
  "item/agentMessage/delta": "AgentMessageDelta",
  "item/commandExecution/outputDelta": "CommandExecutionOutputDelta",
  "item/commandExecution/requestApproval": "CommandExecutionRequestApproval",
  "item/commandExecution/terminalInteraction": "TerminalInteraction",
  "item/fileChange/requestApproval": "FileChangeRequestApproval",
  "item/plan/delta": "PlanDelta",
  "item/reasoning/summaryPartAdded": "ReasoningSummaryPartAdded",
  "item/reasoning/summaryTextDelta": "ReasoningSummaryTextDelta",
  "item/reasoning/textDelta": "ReasoningTextDelta",
  "item/tool/call": "DynamicToolCall",
  "item/tool/requestUserInput": "ToolRequestUserInput",
  "mcpServerStatus/list": "ListMcpServerStatus",
  "thread/name/set": "ThreadSetName",
};

const TOP_LEVEL =
  /^((Client|Server)(Request|Notification)$|RequestId$|Initialize|FuzzyFileSearch|GetAuthStatus|GetConversationSummary|GitDiffToRemote)/;

/** `thread/start` gives `ThreadStart`, to which `Params`, `Response` or `Notification` is added. */
export function typeStem(method: string): string {
  return IRREGULAR[method] ?? method.replaceAll(/(?:^|[/_])(.)/g, (_, letter: string) => letter.toUpperCase());
}

/** Where a type is written, without the file's extension. All but the oldest are in `v2`. */
export function typePath(name: string): string {
  return TOP_LEVEL.test(name) ? name : `v2/${name}`;
}
