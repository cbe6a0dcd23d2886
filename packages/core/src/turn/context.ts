import type { Config } from "@codex/config";
import type { ModelConnection } from "@codex/models";
import type { History } from "../history.ts";
import type { PromptContext } from "../prompt/prompt-context.ts";
import type { ToolContext } from "../tools/call-scope.ts";
import type { MessageView } from "./message-view.ts";

/** What one request to the model needs. */
export interface RequestContext
  extends PromptContext, Pick<ToolContext, "turn" | "settings" | "secrets" | "participants"> {
  config: Config;
  connection: ModelConnection;
  outputSchema?: Record<string, unknown>;
}

/** What one step needs: a request, its reply and the reply's tool calls. */
export interface StepContext extends RequestContext, ToolContext {
  /** Differs from `history` in a review or a summary. */
  threadHistory: History;
  /** Null where the model's messages are not for the user. */
  messageView: (() => MessageView) | null;
}

/** A step's context, which the turn loop, compaction and recovery can rebuild. Its settings are those of when it was built. */
export interface TurnContext extends StepContext {
  withPresentPermissions(): Promise<TurnContext> | null;
  /** The same turn with another model, which may be on another wire. */
  withModel(name: string): Promise<TurnContext>;
  /** The same turn, now that the provider has named its context window. */
  withWindow(tokens: number): Promise<TurnContext>;
}
