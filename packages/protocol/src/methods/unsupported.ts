import { RPC_ERROR, RpcError } from "../jsonrpc.ts";

/** Codex CLI's methods that this server lacks, by the reason. */
export const unsupportedMethods: { reason: string; methods: string[] }[] = [
  {
    reason: "It needs a ChatGPT account.",
    methods: [
      "account/rateLimitResetCredit/consume",
      "account/rateLimits/read",
      "account/securitySetup/read",
      "account/sendAddCreditsNudgeEmail",
      "account/usage/read",
      "account/workspaceMessages/read",
      "accountSession/list",
      "accountSession/switch",
      "userVerification/cancel",
      "userVerification/delete",
      "userVerification/enroll",
      "userVerification/status",
      "userVerification/verify",
    ],
  },
  {
    reason: "Providers are reached with an API key, or with a sign-in through `account/login/start`.",
    methods: [
      "account/bedrock/checkGovCloudRequirements",
      "account/bedrock/discover",
      "account/bedrock/setup",
      "account/gatewayOAuth/cancel",
      "account/gatewayOAuth/login",
      "account/gcp/setup",
    ],
  },
  {
    reason: "Voice needs OpenAI's cloud.",
    methods: [
      "account/voiceSettings/read",
      "account/voiceSettings/write",
      "thread/realtime/appendAudio",
      "thread/realtime/appendSpeech",
      "thread/realtime/appendText",
      "thread/realtime/list",
      "thread/realtime/listVoices",
      "thread/realtime/start",
      "thread/realtime/stop",
    ],
  },
  {
    reason: "Remote control needs OpenAI's cloud. Connect to `app-server --listen` instead.",
    methods: [
      "remoteControl/client/list",
      "remoteControl/client/revoke",
      "remoteControl/disable",
      "remoteControl/enable",
      "remoteControl/pairing/start",
      "remoteControl/pairing/status",
      "remoteControl/status/read",
    ],
  },
  {
    reason: "Shared and hosted plugins need OpenAI's cloud.",
    methods: [
      "plugin/share/checkout",
      "plugin/share/delete",
      "plugin/share/list",
      "plugin/share/save",
      "plugin/share/updateTargets",
      "plugin/skill/read",
    ],
  },
  { reason: "No feedback reports are made or sent.", methods: ["feedback/save", "feedback/upload"] },
  {
    reason: "Event streams of MCP servers are not relayed.",
    methods: ["mcpServer/event/stream/start", "mcpServer/event/stream/stop"],
  },
  {
    reason: "Memories work differently here. Use `memory/list` and `memory/forget`, or `memory.enabled` in the config.",
    methods: ["memory/reset", "memory/status", "thread/memory/read", "thread/memoryMode/set"],
  },
  {
    reason: "Approvals are reviewed by the user only.",
    methods: ["thread/approveGuardianDeniedAction", "thread/guardianReview"],
  },
  {
    reason: "This version imports nothing from other agents.",
    methods: ["externalAgentConfig/detect", "externalAgentConfig/import", "externalAgentConfig/import/recordHistory"],
  },
  { reason: "Run `codex sandbox-setup`, which says what it changes.", methods: ["windowsSandbox/setupStart"] },
  {
    reason: "Commands run only on the server's own machine.",
    methods: ["environment/add", "environment/info", "environment/status", "thread/environment/attach"],
  },
  {
    reason: "Threads are not grouped in projects. Use sections, or `cwd` in `thread/list`.",
    methods: [
      "project/create",
      "project/delete",
      "project/import",
      "project/list",
      "project/move",
      "project/read",
      "project/update",
    ],
  },
  {
    reason: "Use `thread/search`.",
    methods: [
      "thread/search/cancel",
      "thread/search/stream",
      "thread/search/stream/cancel",
      "thread/searchOccurrences",
    ],
  },
  {
    reason: "Use `thread/list`, `thread/turns/list` or `thread/items/list`.",
    methods: ["thread/items/read", "thread/metadata/list", "thread/timeline/list"],
  },
  {
    reason: "Use `thread/settings/update`, whose permissions also hold for the running turn.",
    methods: ["turn/settings/update"],
  },
  {
    reason: "This experiment of Codex CLI has no counterpart here.",
    methods: [
      "mock/experimentalMethod",
      "rollout/compress",
      "server/diagnostics",
      "thread/decrement_elicitation",
      "thread/increment_elicitation",
      "thread/prediction/request",
      "thread/prepareApprovedPlan",
      "thread/readState/update",
      "thread/sample",
      "thread/sample/cancel",
    ],
  },
];

/** The error for such a method or, with `variant`, for one form of a method that otherwise works. */
export function notSupported(method: string, reason: string, variant?: string): RpcError {
  const what = variant ? `${method} with type ${variant}` : method;
  return new RpcError(RPC_ERROR.methodNotFound, `${what} is not supported. ${reason}`, {
    type: "notSupported",
    method,
  });
}
