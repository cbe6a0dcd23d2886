import {
  type HistoryItem,
  isToolCall,
  isToolOutput,
  textMessage,
  type ToolSpec,
  withoutSignatures,
} from "@codex/protocol";
import type {
  CustomTool,
  FunctionTool,
  ResponseCreateParamsStreaming,
  ResponseTextConfig,
  Tool,
} from "openai/resources/responses/responses";
import { isLocalId } from "../decoding.ts";
import { effortToSend } from "../efforts.ts";
import type { ModelRequest } from "../model.ts";
import type { Quirks } from "../quirks.ts";
import { replayArguments } from "../repair/arguments.ts";
import { ID_RULES } from "../repair/call-ids.ts";
import { repaired, withSchemaInPrompt } from "../repair/request.ts";
import { modelTraits } from "../traits.ts";

/** All of a request but its input. Values that users choose stay open, since providers add new ones. */
type Settings = Omit<ResponseCreateParamsStreaming, "input" | "reasoning" | "service_tier" | "text"> & {
  reasoning?: ModelRequest["reasoning"];
  service_tier?: string;
  text?: Omit<ResponseTextConfig, "verbosity"> & { verbosity?: string };
};

export interface ResponsesRequest {
  settings: Settings;
  /** What goes before the history. */
  leading: object[];
  /** The history from this position on. */
  inputFrom(position: number): object[];
}

function wireTool({ name, description, parameters, grammar }: ToolSpec, quirks: Quirks): FunctionTool | CustomTool {
  if (grammar === undefined || quirks.has("functionsOnly"))
    return { type: "function", name, description, parameters, strict: false };
  return { type: "custom", name, description, format: { type: "grammar", syntax: "lark", definition: grammar } };
}

/** A model that calls tools from code expects them in its input, where later ones can follow. */
function takesToolsAsInput({ model, tools }: ModelRequest, quirks: Quirks): boolean {
  return modelTraits(model).takesLaterTools && tools.some(({ name }) => name === "exec") && !quirks.has("toolsAsText");
}

function toolsItem(specs: readonly ToolSpec[], quirks: Quirks): object {
  const tools = specs.map((spec) => wireTool(spec, quirks));
  // Azure refuses a namespace that has no description.
  const namespace = { type: "namespace", name: "functions", description: "The agent's tools.", tools };
  return { type: "additional_tools", role: "developer", tools: [namespace] };
}

/** The library's types lack these two fields. */
type SearchTool = Tool & { external_web_access: boolean; indexed_web_access?: boolean };

function searchTool(search: NonNullable<ModelRequest["webSearch"]>): SearchTool {
  const { mode, allowed_domains: domains, context_size: size, location } = search;
  return {
    type: "web_search",
    external_web_access: mode !== "cached",
    ...(mode === "indexed" && { indexed_web_access: true }),
    ...(domains && { filters: { allowed_domains: domains } }),
    ...(location && { user_location: { type: "approximate", ...location } }),
    ...(size && { search_context_size: size }),
  };
}

function reasoningSettings(request: ModelRequest, quirks: Quirks): Pick<Settings, "reasoning" | "include"> {
  if (!modelTraits(request.model).acceptsReasoning) return {};
  const effort = effortToSend(request, quirks);
  const summary = quirks.has("noSummary") ? undefined : request.reasoning?.summary;
  return {
    reasoning: effort || summary ? { effort, summary } : undefined,
    include: quirks.has("noEncryptedReasoning") ? undefined : ["reasoning.encrypted_content"],
  };
}

function requestSettings(request: ModelRequest, quirks: Quirks): Settings {
  const { model, webSearch, outputSchema: schema, tuning = {} } = request;
  const tools = [
    ...(takesToolsAsInput(request, quirks) ? [] : request.tools.map((spec) => wireTool(spec, quirks))),
    ...(webSearch && !quirks.has("noHostedSearch") ? [searchTool(webSearch)] : []),
  ];
  const strict = !quirks.has("looseSchema");
  const format = schema && ({ type: "json_schema", name: "codex_output_schema", strict, schema } as const);
  const verbosity = quirks.has("noVerbosity") ? undefined : request.verbosity;
  return {
    model,
    instructions: modelTraits(model).takesInstructionsAsInput ? undefined : request.instructions || undefined,
    ...(tools.length > 0 && { tools, tool_choice: "auto", parallel_tool_calls: true }),
    ...reasoningSettings(request, quirks),
    ...((format || verbosity) && { text: { format, verbosity } }),
    service_tier: request.serviceTier,
    prompt_cache_key: quirks.has("noCacheKey") ? undefined : request.cacheKey,
    store: false,
    stream: true,
    temperature: tuning.temperature,
    top_p: tuning.topP,
    max_output_tokens: tuning.maxOutputTokens,
    ...tuning.extraParams,
  };
}

function asFunctionItem(item: HistoryItem): HistoryItem {
  if (isToolOutput(item)) return { ...item, type: "function_call_output" };
  if (!isToolCall(item) || item.type === "function_call") return item;
  return { type: "function_call", call_id: item.call_id, name: item.name, arguments: replayArguments(item) };
}

/** Ids are left out: with `store: false` the provider would look them up and find nothing. */
function wireItem(item: HistoryItem, definesTools: boolean, quirks: Quirks): object[] {
  switch (item.type) {
    case "message": {
      const { type, role, content, phase, tools } = item;
      return [tools && definesTools ? toolsItem(tools, quirks) : { type, role, content, phase }];
    }
    case "reasoning": {
      const { type, summary, content, encrypted_content } = item;
      if (encrypted_content) return [{ type, summary, encrypted_content }];
      // Plain reasoning goes back only if a Responses server wrote it. A summary alone is of no use to a model.
      return content?.length && !isLocalId(item.id) ? [{ type, summary, content }] : [];
    }
    case "function_call":
      return [{ ...withoutSignatures(item), id: undefined, arguments: replayArguments(item) }];
    default:
      return [{ ...item, id: undefined }];
  }
}

export function responsesRequest(original: ModelRequest, providerId: string, quirks: Quirks): ResponsesRequest {
  const legal = repaired(original, providerId, ID_RULES.responses);
  const request = quirks.has("schemaInPrompt") ? withSchemaInPrompt(legal) : legal;
  const { model, instructions, tools } = request;
  const definesTools = takesToolsAsInput(request, quirks);
  const input = quirks.has("functionsOnly") ? request.input.map(asFunctionItem) : request.input;
  return {
    settings: requestSettings(request, quirks),
    leading: [
      ...(definesTools ? [toolsItem(tools, quirks)] : []),
      ...(instructions && modelTraits(model).takesInstructionsAsInput ? [textMessage("developer", instructions)] : []),
    ],
    inputFrom: (position) => input.slice(position).flatMap((item) => wireItem(item, definesTools, quirks)),
  };
}

export function wholeBody(request: ResponsesRequest): Settings & { input: object[] } {
  return { ...request.settings, input: [...request.leading, ...request.inputFrom(0)] };
}
