import { isRecord, parseJson, type ToolCall } from "@codex/protocol";
import { wellFormed } from "./well-formed.ts";

/** A call's arguments as a JSON object. Many servers refuse a history that holds a model's own broken JSON. */
export function replayArguments(call: ToolCall): string {
  if (call.type === "custom_tool_call") return JSON.stringify({ input: call.input });
  const parsed = parseJson(call.arguments);
  if (typeof parsed === "string") return replayArguments({ ...call, arguments: parsed });
  if (!isRecord(parsed)) return "{}";
  // An escape can stand for half of a surrogate pair.
  const whole = wellFormed(parsed);
  return whole === parsed ? call.arguments : JSON.stringify(whole);
}
