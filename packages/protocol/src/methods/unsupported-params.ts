// Codex CLI's parameters that this server lacks, on methods that it has.

export interface LackingParams {
  /**
   * `refused`: the call would mean something else without it, so setting it is an error.
   * `inert`: the call can do without it, and setting it brings a warning.
   * `moot`: nothing that it asks for is lost, so nothing is said.
   */
  treatment: "refused" | "inert" | "moot";
  reason: string;
  /** Each is a method, a dot, and the path of the parameter. A list on the path stands for each of its entries. */
  params: string[];
  /** Set where an empty list asks for something, and is not just a client's default. */
  countsEmptyList?: true;
}

const OPENING = ["thread/start", "thread/resume", "thread/fork"];
const SETTING = ["turn/start", "thread/settings/update"];
const SENDING = ["turn/start", "turn/steer", "thread/queue/add", "thread/queue/update"];

function on(methods: string[], ...names: string[]): string[] {
  return methods.flatMap((method) => names.map((name) => `${method}.${name}`));
}

function refused(reason: string, ...params: string[]): LackingParams {
  return { treatment: "refused", reason, params };
}

function inert(reason: string, ...params: string[]): LackingParams {
  return { treatment: "inert", reason, params };
}

function moot(reason: string, ...params: string[]): LackingParams {
  return { treatment: "moot", reason, params };
}

export const unsupportedParams: LackingParams[] = [
  {
    ...refused(
      "Every thread works on the server's own machine. To limit it, choose a sandbox.",
      ...on(["thread/start", ...SETTING], "environments"),
    ),
    countsEmptyList: true,
  },
  refused(
    "MCP servers run only on the server's own machine.",
    ...on(["mcpServerStatus/list", "mcpServer/tool/call", "mcpServer/oauth/login"], "environmentId"),
    "mcpServer/resource/read.environmentId",
  ),
  refused(
    "Apps and hosted plugins need OpenAI's cloud.",
    "mcpServerStatus/list.connectorId",
    ...on(["mcpServer/resource/read"], "connectorId", "target"),
    ...on(["plugin/read", "plugin/install"], "remoteMarketplaceName"),
    "thread/start.selectedCapabilityRoots",
  ),
  refused("A thread is found by its `threadId`.", ...on(["thread/resume", "thread/fork"], "path")),
  refused(
    "Add to what the model sees with `input` or `thread/inject_items`.",
    "thread/resume.history",
    "turn/start.toolOutput",
    ...on(["turn/start", "turn/steer"], "additionalContext"),
  ),
  refused("An image is given by `url`, or as a `localImage`.", ...on(SENDING, "input.fileId")),
  refused("Threads are not attached to each other.", "thread/fork.attachToSource", "thread/list.attachedToThreadId"),
  refused(
    "Threads are not grouped in projects. Use sections, or `cwd` in `thread/list`.",
    ...on(["thread/start", "thread/list", "thread/metadata/update"], "projectId"),
  ),
  refused("Delete each thread with a call of its own.", "thread/delete.savedSideChatIds"),
  refused(
    "It needs OpenAI's cloud.",
    "turn/start.cyberAccessProgram",
    ...on(["thread/start", "thread/metadata/update"], "daybreakEnabled"),
  ),
  refused(
    "This experiment of Codex CLI has no counterpart here.",
    "thread/start.mockExperimentalField",
    ...on(["thread/fork"], "experimentalPredictionMode", "experimentalDisablePredictionMcp"),
  ),

  inert("Approvals are reviewed by the user only.", ...on([...OPENING, ...SETTING], "approvalsReviewer")),
  inert(
    "More folders are made writable by `writableRoots` in the sandbox.",
    ...on([...OPENING, "turn/start"], "runtimeWorkspaceRoots"),
  ),
  inert("Sub-agents are set up in the config.", ...on(["thread/start", ...SETTING], "multiAgentMode")),
  inert("Plugins are turned off in the config, for all threads.", ...on(SETTING, "disabledPluginIds")),
  inert("Use `serviceTier`, which also holds for later turns.", "turn/start.serviceTierForTurn"),
  inert("The model's raw events are not relayed.", "thread/start.experimentalRawEvents"),
  inert("Use `thread/turns/list`.", "thread/resume.initialTurnsPage"),
  inert("Items come with their output.", "thread/items/list.deferOutput"),
  inert("The model that is asked for is never swapped for another.", "thread/start.allowProviderModelFallback"),
  inert("A fork begins with no goal. Use `thread/goal/set`.", "thread/fork.deferGoalContinuation"),
  inert("Web search is chosen by `web_search` in the config.", ...on(OPENING, "useSearchMcp")),
  inert("Threads belong to no account.", ...on(["thread/list", "thread/search"], "currentAccountOnly")),
  inert(
    "The model is told only of a tool's input.",
    ...on(["thread/start"], "dynamicTools.outputSchema", "dynamicTools.tools.outputSchema"),
  ),
  inert(
    "No metadata is sent to the provider.",
    ...on(SENDING, "responsesapiClientMetadata"),
    ...on(["turn/start", "turn/steer"], "responsesapiClientMetadataPatch"),
  ),
  inert(
    "It serves OpenAI's cloud or app.",
    "thread/start.daybreakProgramPropagationEnrolled",
    "plugin/search.scope",
    "mcpServer/resource/read.originCallId",
    ...on(["account/login/start"], "codexStreamlinedLogin", "useHostedLoginSuccessPage", "appBrand"),
  ),
  inert("A loaded thread keeps the settings that it was opened with.", "config/batchWrite.reloadUserConfig"),

  moot(
    "It offers something that this server never asks of a client.",
    ...on(
      ["initialize"],
      "capabilities.explicitGatewayOauth",
      "capabilities.extensions",
      "capabilities.mcpServerOpenaiFormElicitation",
      "capabilities.requestAttestation",
      "capabilities.requiredHumanApproval",
    ),
  ),
  moot(
    "It labels the call for analytics, and none are kept.",
    "thread/start.serviceName",
    ...on(["turn/start"], "turnTrigger", "parentTurnId", "rootTurnId"),
    "plugin/reconcile.reason",
    "plugin/install.installAttemptId",
  ),
  moot("A goal grants no rights, whoever sets it.", ...on(["thread/goal/set", "thread/goal/clear"], "origin")),
  moot("Every thread can be read both whole and in pages.", "thread/start.historyMode"),
  moot(
    "Each call looks at the files afresh.",
    "skills/list.forceReload",
    "plugin/list.forceRefetch",
    "thread/list.useStateDbOnly",
  ),
  moot("No thread is hidden as attached.", ...on(["thread/list", "thread/search"], "includeAttachedThreads")),
  moot(
    "There are no apps.",
    ...on(["app/list"], "cursor", "limit", "forceRefetch", "threadId"),
    ...on(["app/installed"], "forceRefresh", "threadId"),
    ...on(["app/read"], "includeTools", "threadId"),
  ),
];
