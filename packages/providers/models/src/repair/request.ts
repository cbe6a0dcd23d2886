// Makes any history valid for the provider that it goes to. The history itself stays as it was written.
import { type HistoryItem, isToolCall, type ToolSpec } from "@codex/protocol";
import type { ModelRequest } from "../model.ts";
import { withLegalCallIds } from "./call-ids.ts";
import { withLegalSchema } from "./tool-schema.ts";
import { wellFormed } from "./well-formed.ts";

/** Items and tools are immutable, and most are sent many times. */
function remembered<Value extends object>(repair: (value: Value) => Value): (value: Value) => Value {
  const known = new WeakMap<Value, Value>();
  return (value) => {
    const result = known.get(value) ?? repair(value);
    known.set(value, result);
    return result;
  };
}

/** Every provider takes such a name. A model may have called a tool that has another, and that does not exist. */
function legalName(name: string): string {
  return name
    .replaceAll(/[^\w-]/g, "_")
    .replace(/^(?![a-z_])/i, "_")
    .slice(0, 64);
}

const repairedTool = remembered((tool: ToolSpec) => withLegalSchema(wellFormed(tool)));

const repairedItem = remembered((original: HistoryItem): HistoryItem => {
  const item = wellFormed(original);
  if (item.type === "message" && item.tools) return { ...item, tools: item.tools.map(repairedTool) };
  return isToolCall(item) && !/^[\w-]{1,64}$/.test(item.name) ? { ...item, name: legalName(item.name) } : item;
});

/** A provider can check only its own signatures, and read only its own encrypted reasoning. */
function withoutForeignReasoning(item: HistoryItem, providerId: string): HistoryItem {
  if (item.type !== "reasoning" || (item.provider ?? providerId) === providerId) return item;
  return { type: "reasoning", summary: [] };
}

/** The items stay in their places, so a position means the same before and after. */
export function repaired(request: ModelRequest, providerId: string, idRule: RegExp): ModelRequest {
  const items = request.input.map((item) => withoutForeignReasoning(repairedItem(item), providerId));
  return {
    ...request,
    instructions: wellFormed(request.instructions),
    input: withLegalCallIds(items, idRule),
    tools: request.tools.map(repairedTool),
    outputSchema: wellFormed(request.outputSchema),
  };
}

/** For a server that cannot hold a reply to a schema. */
export function withSchemaInPrompt(request: ModelRequest): ModelRequest {
  const { instructions, outputSchema } = request;
  if (!outputSchema) return request;
  const rule = `Your final message is JSON alone, with no fence around it, and follows this schema: ${JSON.stringify(outputSchema)}`;
  return { ...request, instructions: [instructions, rule].filter(Boolean).join("\n\n"), outputSchema: undefined };
}
