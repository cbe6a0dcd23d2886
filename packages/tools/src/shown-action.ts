import type { Confinement, ItemOf } from "@codex/protocol";
import { truncateMiddle } from "./output-buffer.ts";
import type { Access, Action, CallContext, ToolResult } from "./tool.ts";

const MAX_SHOWN_BYTES = 16_000;

export interface ShownResult extends Omit<ToolResult, "item"> {
  /** Shows the call as failed, though it has a result. */
  failed?: boolean;
}

/** The item of a call that has not run yet. */
export function dynamicCallItem(id: string, tool: string, input: unknown): ItemOf<"dynamicToolCall"> {
  const unfinished = { status: "inProgress", contentItems: null, success: null, durationMs: null } as const;
  return { type: "dynamicToolCall", id, namespace: null, tool, arguments: input, ...unfinished };
}

/** An action of a tool that has no item of its own. It is shown as a `dynamicToolCall`, which every client knows. */
export function shownAction(
  { tool, input, access }: { tool: string; input: unknown; access: Access },
  { callId: id }: CallContext,
  run: (confinement: Confinement | null) => Promise<ShownResult>,
): Action {
  const item = dynamicCallItem(id, tool, input);
  return {
    access,
    item,
    async run(confinement) {
      const startedAt = Date.now();
      const { failed = false, ...result } = await run(confinement);
      const contentItems = [{ type: "inputText" as const, text: truncateMiddle(result.text, MAX_SHOWN_BYTES) }];
      return {
        ...result,
        item: {
          ...item,
          status: failed ? "failed" : "completed",
          success: !failed,
          contentItems,
          durationMs: Date.now() - startedAt,
        },
      };
    },
  };
}
