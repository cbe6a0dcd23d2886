import { type HistoryItem, type ToolSpec, withoutSignatures } from "@codex/protocol";
import type {
  CustomTool,
  FunctionTool,
  ResponseCreateParamsStreaming,
  ResponseInputItem,
  ResponseTextConfig,
  Tool,
} from "openai/resources/responses/responses";
import { modelTraits } from "../catalog.ts";
import { isLocalId } from "../decoding.ts";
import type { ModelRequest } from "../model.ts";
import { replayArguments } from "../replay.ts";

/** All of a request but its input. Values that users choose stay open, since providers add new ones. */
export type RequestSettings = Omit<ResponseCreateParamsStreaming, "input" | "reasoning" | "service_tier" | "text"> & {
  reasoning?: ModelRequest["reasoning"];
  service_tier?: string;
  text?: Omit<ResponseTextConfig, "verbosity"> & { verbosity?: string };
};

function wireTool({ name, description, parameters, grammar }: ToolSpec): FunctionTool | CustomTool {
  if (grammar === undefined) return { type: "function", name, description, parameters, strict: false };
  return { type: "custom", name, description, format: { type: "grammar", syntax: "lark", definition: grammar } };
}

/** A model that calls tools from code expects them in the first item of its input. */
function takesToolsAsInput({ model, tools }: ModelRequest): boolean {
  return modelTraits(model).callsToolsFromCode && tools.some(({ name }) => name === "exec");
}

/** What goes before the history. */
export function leadingItems(request: ModelRequest): ResponseInputItem[] {
  if (!takesToolsAsInput(request)) return [];
  const tools = request.tools.map(wireTool);
  return [
    {
      type: "additional_tools",
      role: "developer",
      tools: [{ type: "namespace", name: "functions", description: "", tools }],
    },
  ];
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

function wireTools(request: ModelRequest): Tool[] {
  const { webSearch } = request;
  const tools = takesToolsAsInput(request) ? [] : request.tools;
  return [...tools.map(wireTool), ...(webSearch ? [searchTool(webSearch)] : [])];
}

export function requestSettings(request: ModelRequest): RequestSettings {
  const { outputSchema: schema, verbosity, tuning = {} } = request;
  const { acceptsReasoning } = modelTraits(request.model);
  const tools = wireTools(request);
  const format = schema && ({ type: "json_schema", name: "codex_output_schema", strict: true, schema } as const);
  return {
    model: request.model,
    instructions: request.instructions || undefined,
    ...(tools.length > 0 && { tools, tool_choice: "auto", parallel_tool_calls: true }),
    ...(acceptsReasoning && { reasoning: request.reasoning, include: ["reasoning.encrypted_content"] }),
    ...((format || verbosity) && { text: { format, verbosity } }),
    service_tier: request.serviceTier,
    prompt_cache_key: request.cacheKey,
    store: false,
    stream: true,
    temperature: tuning.temperature,
    top_p: tuning.topP,
    max_output_tokens: tuning.maxOutputTokens,
    ...tuning.extraParams,
  };
}

/** Ids are left out: with `store: false` the provider would look them up and find nothing. */
function wireItem(item: HistoryItem): object[] {
  switch (item.type) {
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

export function requestInput(items: readonly HistoryItem[]): object[] {
  return items.flatMap(wireItem);
}
