import { isRecord, parseJson, type ToolCall } from "@codex/protocol";

/** A call's arguments as a JSON object. Many servers refuse a history that holds a model's own broken JSON. */
export function replayArguments(call: ToolCall): string {
  if (call.type === "custom_tool_call") return JSON.stringify({ input: call.input });
  return isRecord(parseJson(call.arguments)) ? call.arguments : "{}";
}
