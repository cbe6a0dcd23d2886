import type { Config } from "@codex/config";
import type { ModelConnection, ModelProfile } from "@codex/models";
import type { PathGrant } from "@codex/policy";
import type { Sandbox } from "@codex/sandboxing";
import type { Budget } from "../context/budget.ts";
import type { History } from "../history.ts";
import type { Participants } from "../participants.ts";
import type { Guard } from "../policy/guard.ts";
import type { ContextSection } from "../prompt/context.ts";
import type { Secrets } from "../secrets/secrets.ts";
import type { ThreadSettings } from "../settings.ts";
import type { ThreadSetup } from "../thread-setup.ts";
import type { Approvals } from "../tools/approvals.ts";
import type { ToolSet } from "../tools/tool-set.ts";
import type { UsageMeter } from "../usage-meter.ts";
import type { ActiveTurn } from "./active-turn.ts";
import type { MessageView } from "./message-view.ts";
import type { TurnDiff } from "./turn-diff.ts";

/** What the steps of one turn work with. Its settings are those that held when it was built. */
export interface TurnContext {
  turn: ActiveTurn;
  config: Config;
  settings: ThreadSettings;
  guard: Guard;
  sandbox: Sandbox;
  secrets: Secrets;
  /** The guard as it would be now, with these paths added to it. Use `isPreview` until the user has agreed to them. */
  guardWith(grant?: PathGrant, options?: { isPreview: boolean }): Guard;
  setup: ThreadSetup;
  participants: Participants;
  connection: ModelConnection;
  profile: ModelProfile;
  budget: Budget;
  instructions: string;
  sections: ContextSection[];
  outputSchema?: Record<string, unknown>;
  /** What the model gets. For a review or a summary that is not the thread's own. */
  history: History;
  threadHistory: History;
  tools: ToolSet;
  approvals: Approvals;
  usage: UsageMeter;
  diff: TurnDiff;
  /** Null where the model's messages are not for the user. */
  messageView: (() => MessageView) | null;
  /** The same turn with another model, which may be on another wire. */
  withModel(name: string): Promise<TurnContext>;
  /** The same turn under the thread's present sandbox and approval policy. Null if those have not changed. */
  withPresentPermissions(): Promise<TurnContext> | null;
  /** The same turn, now that the provider has told its window. */
  withWindow(tokens: number): Promise<TurnContext>;
}
