import type { CallContext } from "@codex/tools";
import type { TurnContext } from "../turn/context.ts";

/** A turn, as one call has it. */
export interface CallScope extends TurnContext {
  /** The turn's, unless the call can also be stopped by itself. */
  signal: AbortSignal;
  /** True for a call that a tool made. */
  isInner: boolean;
  callTool: CallContext["callTool"];
}
