import type { Confinement, ItemOf } from "@codex/protocol";
import { truncateMiddle } from "./output-buffer.ts";
import type { Access, Action, CallContext, ToolResult } from "./tool.ts";

const MAX_SHOWN_BYTES = 16_000;

/** An action of a tool that has no item of its own. It is shown as a `dynamicToolCall`, which every client knows. */
export function shownAction(
  { tool, input, access }: { tool: string; input: unknown; access: Access },
  { callId: id }: CallContext,
  run: (confinement: Confinement | null) => Promise<Omit<ToolResult, "item">>,
): Action {
  const unfinished = { status: "inProgress", contentItems: null, success: null, durationMs: null } as const;
  const item: ItemOf<"dynamicToolCall"> = {
    type: "dynamicToolCall",
    id,
    namespace: null,
    tool,
    arguments: input,
    ...unfinished,
  };
  return {
    access,
    item,
    async run(confinement) {
      const startedAt = Date.now();
      const result = await run(confinement);
      const contentItems = [{ type: "inputText" as const, text: truncateMiddle(result.text, MAX_SHOWN_BYTES) }];
      return {
        ...result,
        item: { ...item, status: "completed", success: true, contentItems, durationMs: Date.now() - startedAt },
      };
    },
  };
}
