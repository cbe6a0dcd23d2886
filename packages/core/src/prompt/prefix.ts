// Providers cache a request from its start, so the instructions and the list of tools stay as they were first sent. A tool
// that comes, goes or changes later is told of at the end of the history.
import { callableTools, type Message, type RequestPrefix, textMessage, type ToolSpec } from "@codex/protocol";
import { CALL_TOOL } from "../tools/call-tool.ts";
import type { PromptContext } from "./prompt-context.ts";

function definitionText({ name, description, parameters }: ToolSpec): string {
  return JSON.stringify({ name, description, parameters });
}

/** A wire that can define tools in mid-conversation sends `tools`, and any other sends the text. */
function definitions(tools: ToolSpec[]): Message {
  const lead = `These definitions hold from now on. Call a tool that is not in your list through ${CALL_TOOL}.`;
  return { ...textMessage("developer", ["<tools>", lead, ...tools.map(definitionText), "</tools>"].join("\n")), tools };
}

function withdrawal(names: string[]): Message {
  const text = `<tools>\nThese can no longer be called: ${names.join(", ")}.\n</tools>`;
  return { ...textMessage("developer", text), withdrawn_tools: names };
}

/** The prefix that the history keeps for this model, or else the one that the next request would set. */
export function requestPrefix({ history, promptKey, cacheKey, instructions, tools }: PromptContext): RequestPrefix {
  const key = `${promptKey} ${tools.listKey}`;
  return history.prefixes.get(key) ?? { key, cacheKey, instructions, tools: tools.offered };
}

/** Call before each request. It keeps the prefix, and tells the model how its tools differ from those that it knows. */
export function keepPrefix(context: PromptContext): void {
  const { history } = context;
  const { offered } = context.tools;
  const prefix = requestPrefix(context);
  history.keepPrefix(prefix);
  const known = new Map(callableTools(prefix.tools, history.items).map((spec) => [spec.name, definitionText(spec)]));
  const gone = [...known.keys()].filter((name) => !offered.some((spec) => spec.name === name));
  const changed = offered.filter((spec) => known.get(spec.name) !== definitionText(spec));
  if (gone.length > 0) history.add(withdrawal(gone));
  if (changed.length > 0) history.add(definitions(changed));
}
