import type {
  AgentContext,
  ContentBlock,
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
import { Modes } from "./modes.ts";
import { userInput } from "./prompt.ts";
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
  readonly #opened: OpenedThread;
  readonly #client: AppServerClient;
  readonly #editor: AgentContext;
  readonly #live = new LiveUpdates();
  readonly #prompts = new Set<AbortController>();

  constructor(opened: OpenedThread, client: AppServerClient, editor: AgentContext) {
    this.id = opened.thread.id;
    this.#opened = opened;
    this.#client = client;
    this.#editor = editor;
  }

  get isPrompted(): boolean {
    return this.#prompts.size > 0;
  }

  send(updates: SessionUpdate[]): void {
    // It fails only when the editor has gone, which ends the bridge.
    for (const update of updates) this.#editor.notify("session/update", { sessionId: this.id, update }).catch(() => {});
  }

  receive(notification: Notification): void {
    this.send(this.#live.of(notification));
  }

  /** A second prompt joins the running turn. */
  async prompt(blocks: ContentBlock[], withdrawn: AbortSignal): Promise<PromptResponse> {
    const input = blocks.map(userInput);
    const start = (): Promise<{ turn: Turn }> => this.#client.request("turn/start", { threadId: this.id, input });
    const aborter = new AbortController();
    withdrawn.addEventListener("abort", () => aborter.abort());
    this.#prompts.add(aborter);
    const turn = await runTurn(this.#client, this.id, start, aborter.signal).finally(() =>
      this.#prompts.delete(aborter),
    );
    if (aborter.signal.aborted || turn.status === "interrupted") return { stopReason: "cancelled" };
    if (turn.error) throw new RpcError(RPC_ERROR.internal, turn.error.message);
    return { stopReason: "end_turn" };
  }

  cancel(): void {
    for (const aborter of this.#prompts) aborter.abort();
  }

  async modes(): Promise<Modes> {
    const { data } = await this.#client.request("permissionPreset/list", { cwd: this.#opened.cwd });
    return new Modes(this.#opened, data);
  }

  async setMode(modeId: string): Promise<void> {
    const settings = (await this.modes()).settingsFor(modeId);
    await this.#client.request("thread/settings/update", { threadId: this.id, ...settings });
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
