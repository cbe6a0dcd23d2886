import type { Sandbox } from "@codex/sandboxing";
import type { CallContext } from "@codex/tools";
import type { Budget } from "../context/budget.ts";
import type { History } from "../history.ts";
import type { Participants } from "../participants.ts";
import type { PermissionContext } from "../policy/permission-context.ts";
import type { Secrets } from "../secrets/secrets.ts";
import type { ActiveTurn } from "../turn/active-turn.ts";
import type { TurnDiff } from "../turn/turn-diff.ts";
import type { Approvals } from "./approvals.ts";
import type { ToolSet } from "./tool-set.ts";

/** What the orchestrator needs to run a turn's tool calls. */
export interface ToolContext extends PermissionContext {
  turn: ActiveTurn;
  tools: ToolSet;
  approvals: Approvals;
  sandbox: Sandbox;
  secrets: Secrets;
  participants: Participants;
  history: History;
  budget: Budget;
  diff: TurnDiff;
  /** The same turn under the thread's present sandbox and approval policy. Null if those have not changed. */
  withPresentPermissions(): Promise<ToolContext> | null;
}

/** The context of one tool call. */
export interface CallScope extends ToolContext {
  /** The turn's signal, joined with the call's own if it has one. */
  signal: AbortSignal;
  /** True for a call that a tool made. */
  isInner: boolean;
  callTool: CallContext["callTool"];
}
