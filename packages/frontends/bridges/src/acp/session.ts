import type {
  AgentContext,
  ClientCapabilities,
  ContentBlock,
  CreateElicitationRequest,
  CreateElicitationResponse,
  PermissionOption,
  PromptResponse,
  RequestPermissionRequest,
  SessionUpdate,
  ToolCallUpdate,
} from "@agentclientprotocol/sdk";
import { type AppServerClient, runTurn } from "@codex/app-server-client";
import {
  type CommandApprovalDecision,
  type Notification,
  type OpenedThread,
  RPC_ERROR,
  RpcError,
  type Turn,
} from "@codex/protocol";
import type { Approval } from "../approvals.ts";
import { authRequired } from "./auth.ts";
import { userInput } from "./prompt.ts";
import { RequestError } from "./sdk.lazy.ts";
import { SessionSettings } from "./settings.ts";
import { textContent, toolCallOf } from "./tool-calls.ts";
import { LiveUpdates } from "./updates.ts";

type Option = PermissionOption & { decision: CommandApprovalDecision };

/** An editor may take the first option of a kind for its own yes, so the plain answers lead. */
function permissionOptions({ choices }: Approval["view"]): Option[] {
  const options = choices.flatMap(({ button: name, decision }): Option[] => {
    if (typeof decision === "string")
      return [
        { optionId: decision, kind: decision === "acceptForSession" ? "allow_always" : "allow_once", name, decision },
      ];
    return "applyNetworkPolicyAmendment" in decision
      ? [{ optionId: "acceptForProject", kind: "allow_always", name, decision }]
      : [];
  });
  const isTrial = ({ decision }: Option): number => Number(decision === "acceptInSandbox");
  const reject: Option = { optionId: "decline", kind: "reject_once", name: "Reject", decision: "decline" };
  return [...options.toSorted((first, second) => isTrial(first) - isTrial(second)), reject];
}

/** An ACP session, which is one thread. */
export class AcpSession {
  readonly id: string;
  readonly #client: AppServerClient;
  readonly #editor: AgentContext;
  readonly #live: LiveUpdates;
  readonly #prompts = new Map<AbortController, Promise<Turn>>();
  #settings: SessionSettings | undefined;

  constructor(id: string, client: AppServerClient, editor: AgentContext, capabilities: ClientCapabilities) {
    this.id = id;
    this.#live = new LiveUpdates(Boolean(capabilities.session?.compaction));
    this.#client = client;
    this.#editor = editor;
  }

  async open(opened: OpenedThread): Promise<void> {
    this.#settings = await SessionSettings.read(opened, this.#client, (updates) => this.send(updates));
  }

  get settings(): SessionSettings {
    if (!this.#settings) throw RequestError.sessionNotFound(this.id);
    return this.#settings;
  }

  get isPrompted(): boolean {
    return this.#prompts.size > 0;
  }

  send(updates: SessionUpdate[]): void {
    // It fails only when the editor has gone, which ends the bridge.
    for (const update of updates) this.#editor.notify("session/update", { sessionId: this.id, update }).catch(() => {});
  }

  receive(notification: Notification): void {
    if (notification.method === "thread/settings/updated") this.#settings?.changed(notification.params.threadSettings);
    else this.send(this.#live.of(notification));
  }

  /** A second prompt joins the running turn. */
  async prompt(blocks: ContentBlock[], withdrawn: AbortSignal): Promise<PromptResponse> {
    const input = blocks.map(userInput);
    const start = (): Promise<{ turn: Turn }> => this.#client.request("turn/start", { threadId: this.id, input });
    const aborter = new AbortController();
    withdrawn.addEventListener("abort", () => aborter.abort());
    const running = runTurn(this.#client, this.id, start, aborter.signal);
    this.#prompts.set(aborter, running);
    const turn = await running.finally(() => this.#prompts.delete(aborter));
    if (aborter.signal.aborted || turn.status === "interrupted") return { stopReason: "cancelled" };
    if (turn.error?.codexErrorInfo === "unauthorized") throw authRequired(turn.error.message);
    if (turn.error) throw new RpcError(RPC_ERROR.internal, turn.error.message);
    return { stopReason: "end_turn" };
  }

  cancel(): void {
    for (const aborter of this.#prompts.keys()) aborter.abort();
  }

  /** Cancels, and resolves when the turn has ended. */
  async stop(): Promise<void> {
    this.cancel();
    await Promise.allSettled(this.#prompts.values());
  }

  elicit(request: CreateElicitationRequest, withdrawn: AbortSignal): Promise<CreateElicitationResponse> {
    return this.#editor.request("elicitation/create", request, { cancellationSignal: withdrawn });
  }

  async askPermission({ item, reason, view, withdrawn }: Approval): Promise<CommandApprovalDecision> {
    const call = toolCallOf(item, false);
    const content = [
      ...[reason, view.warning].flatMap((text) => (text ? textContent(text) : [])),
      ...(call?.content ?? []),
    ];
    const toolCall: ToolCallUpdate = { ...call, toolCallId: item.id, status: "pending", content };
    const offered = permissionOptions(view);
    const options = offered.map(({ optionId, kind, name }) => ({ optionId, kind, name }));
    const request: RequestPermissionRequest = { sessionId: this.id, toolCall, options };
    const { outcome } = await this.#editor.request("session/request_permission", request, {
      cancellationSignal: withdrawn,
    });
    if (outcome.outcome === "cancelled") return "cancel";
    const decision = offered.find(({ optionId }) => optionId === outcome.optionId)?.decision ?? "decline";
    if (decision !== "decline")
      this.send([{ sessionUpdate: "tool_call_update", toolCallId: item.id, status: "in_progress" }]);
    return decision;
  }
}
