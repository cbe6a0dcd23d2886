// Most providers let a model call only the tools that the request lists. This one stands for all that came later.
import { isRecord, lazy, parseJson, type ToolCall } from "@codex/protocol";
import { defineTool, ToolError } from "@codex/tools";
import * as z from "zod";

export const CALL_TOOL = "call_tool";

export const callTool = defineTool({
  name: CALL_TOOL,
  description: "Call a tool that was defined later in the conversation.",
  input: lazy(() => z.object({ name: z.string(), arguments: z.looseObject({}).optional() })),
  readOnly: true,
  prepare() {
    throw new ToolError(`Give the name of a tool other than ${CALL_TOOL}.`);
  },
});

/** The call that a call of `call_tool` stands for, so that hooks, the policy and the user see the real tool. */
export function unwrapped(call: ToolCall): ToolCall {
  if (call.name !== CALL_TOOL || call.type !== "function_call") return call;
  const outer = parseJson(call.arguments);
  if (!isRecord(outer) || typeof outer.name !== "string") return call;
  const { name, arguments: given, ...beside } = outer;
  const input = given ?? beside;
  return { ...call, name, arguments: typeof input === "string" ? input : JSON.stringify(input) };
}
