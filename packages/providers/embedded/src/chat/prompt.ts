// A request as the text that the model continues.
import type { ModelRequest } from "@codex/models";
import {
  type ContentPart,
  errorMessage,
  type HistoryItem,
  isUsersOwn,
  type ToolSpec,
  tryOr,
  UserError,
} from "@codex/protocol";
import { type ChatMessage, isSmall, type TextModel, TOKEN_BREAK } from "../text-model.ts";
import { CALL_TAG, formatCall, formatResult } from "./call-format.ts";
import { exampleMessages } from "./examples.ts";
import { plainResult, withoutOptions } from "./constrain-call.ts";

const IMAGE_NOTE = "[An image is attached here. You cannot see images.]";
const THINKING_EFFORTS = new Set(["medium", "high", "xhigh"]);

const HOW_TO_CALL =
  `To use a tool, reply with one call in this form:\n${formatCall("TOOL", '{"PARAMETER": "VALUE"}')}\n` +
  "Then wait for its result. When you know enough, answer in plain text.";

/** Keeps a file or a message from spelling a special token, which would end its turn and start another. */
export function keepAsText(model: TextModel): (text: string) => string {
  if (model.specialTokens.length === 0) return (text) => text;
  const spellings = model.specialTokens.map((token) => token.replaceAll(/[$()*+.?[\\\]^{|}]/g, "\\$&"));
  const tokenStart = new RegExp(`(?=${spellings.join("|")}).`, "gsu");
  return (text) => text.replaceAll(tokenStart, `$&${TOKEN_BREAK}`);
}

/** Maps an object's keys too, since an MCP server names its own parameters. */
function mapStrings(value: unknown, change: (text: string) => string): unknown {
  if (typeof value === "string") return change(value);
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, change));
  if (value === null || typeof value !== "object") return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [change(key), mapStrings(item, change)]));
}

function plainText(content: string | readonly ContentPart[]): string {
  if (typeof content === "string") return content;
  return content.map((part) => (part.type === "input_image" ? IMAGE_NOTE : part.text)).join("\n");
}

function clip(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const kept = Math.floor(limit / 2);
  return `${text.slice(0, kept)}\n[${text.length - kept * 2} characters left out]\n${text.slice(-kept)}`;
}

function toMessages(item: HistoryItem, asText: (text: string) => string, model: TextModel): ChatMessage[] {
  switch (item.type) {
    case "message":
      if (item.tools) return [{ role: "user", content: asText(`More tools:\n${toolLines(model, item.tools)}`) }];
      return [{ role: item.role === "assistant" ? "assistant" : "user", content: asText(plainText(item.content)) }];
    case "function_call":
      return [{ role: "assistant", content: formatCall(asText(item.name), asText(item.arguments)) }];
    case "custom_tool_call": {
      const input = JSON.stringify({ input: item.input });
      return [{ role: "assistant", content: formatCall(asText(item.name), asText(input)) }];
    }
    case "function_call_output":
    case "custom_tool_call_output": {
      const output = isSmall(model) ? plainResult(plainText(item.output)) : plainText(item.output);
      // As many characters as the window has tokens: one result then takes about a third of it.
      return [{ role: "user", content: formatResult(asText(clip(output, model.contextWindow))) }];
    }
    // Past thinking is not shown to a model again, and only their provider can read the other two.
    case "reasoning":
    case "web_search_call":
    case "compaction":
      return [];
  }
}

/** Many templates refuse two messages in a row from the same side. */
function mergeSameRole(messages: readonly ChatMessage[]): ChatMessage[] {
  const merged: ChatMessage[] = [];
  for (const message of messages) {
    const last = merged.at(-1);
    if (last?.role === message.role) last.content += `\n${message.content}`;
    else if (message.content) merged.push({ ...message });
  }
  return merged;
}

/** How many leading items are only context. If they stay beside the question, a small model answers them instead. */
function countPreamble(input: readonly HistoryItem[]): number {
  let count = 0;
  const question = input.findIndex(isUsersOwn);
  for (const [index, item] of input.slice(0, question).entries()) {
    if (item.type !== "message" || item.role === "assistant") break;
    if (item.role !== "user" || plainText(item.content).startsWith("<environment_context>")) count = index + 1;
  }
  return count;
}

type ToolForm = (spec: unknown) => unknown;

/** Most templates take a tool as an object. SmolLM3's turns it into text, which this Jinja can do only with text. */
const TOOL_FORMS: ToolForm[] = [(spec) => ({ type: "function", function: spec }), (spec) => JSON.stringify(spec)];

/** The form in which the model's template introduces tools itself, if it does and asks for calls as we read them. */
function templateToolForm(model: TextModel): ToolForm | undefined {
  const probe = { name: "probe_tool", description: "", parameters: { type: "object", properties: {} } };
  return TOOL_FORMS.find((form) => {
    const text = tryOr(() => model.renderChat([{ role: "user", content: "?" }], { tools: [form(probe)] }), "");
    return [probe.name, CALL_TAG, '"arguments"'].every((part) => text.includes(part));
  });
}

function signature({ name, description, parameters }: ToolSpec): string {
  const required: unknown[] = Array.isArray(parameters.required) ? parameters.required : [];
  const names = Object.keys(parameters.properties ?? {}).map((key) => (required.includes(key) ? key : `${key}?`));
  return `- ${name}(${names.join(", ")}): ${description.split(/(?<=\.)\s/, 1).join("")}`;
}

function toolLines(model: TextModel, tools: readonly ToolSpec[]): string {
  const line = ({ name, description, parameters }: ToolSpec): string =>
    JSON.stringify({ name, description, parameters });
  return (isSmall(model) ? tools.map(withoutOptions).map(signature) : tools.map(line)).join("\n");
}

/** Some templates refuse a system message, and some drop it. It then opens the user's first message. */
function render(model: TextModel, system: string, chat: ChatMessage[], variables: Record<string, unknown>): string {
  const attempt = (role: "system" | "user"): string =>
    model.renderChat(mergeSameRole([{ role, content: system }, ...chat]), variables);
  try {
    const text = attempt("system");
    if (text.includes(system.trim().slice(0, 40))) return text;
  } catch {
    // The second attempt reports any fault that is not about the system message.
  }
  try {
    return attempt("user");
  } catch (error) {
    throw new UserError(`The model's chat template failed (${errorMessage(error)}). Choose another model.`);
  }
}

export function buildPrompt(model: TextModel, request: ModelRequest): string {
  const { input, tools, outputSchema } = request;
  const asText = keepAsText(model);
  const convert = (item: HistoryItem): ChatMessage[] => toMessages(item, asText, model);
  const preamble = countPreamble(input);
  const system = [asText(request.instructions)];
  const chat = input.slice(preamble).flatMap(convert);
  const variables: Record<string, unknown> = { enable_thinking: THINKING_EFFORTS.has(request.reasoning?.effort ?? "") };

  if (tools.length > 0) {
    const form = templateToolForm(model);
    if (form) {
      const shown = isSmall(model) ? tools.map(withoutOptions) : tools;
      variables.tools = shown.map(({ name, description, parameters }) =>
        form(mapStrings({ name, description, parameters }, asText)),
      );
    } else {
      system.push(`Tools:\n${asText(toolLines(model, tools))}`, HOW_TO_CALL);
      if (isSmall(model)) chat.unshift(...exampleMessages(model, tools));
    }
  }
  for (const { content } of input.slice(0, preamble).flatMap(convert)) system.push(content);
  if (outputSchema)
    system.push(`Give your final answer as JSON of this schema: ${asText(JSON.stringify(outputSchema))}`);
  return render(model, system.filter(Boolean).join("\n\n"), chat, variables);
}
