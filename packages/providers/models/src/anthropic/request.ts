// The SDK gives this file only its wire types.
import type {
  ContentBlockParam,
  ImageBlockParam,
  MessageCreateParamsStreaming,
  TextBlockParam,
  Tool,
} from "@anthropic-ai/sdk/resources/messages";
import { type ContentPart, type HistoryItem, type HistoryItemOf, textOf } from "@codex/protocol";
import type { ModelRequest } from "../model.ts";
import { replayArguments } from "../replay.ts";

type ImageType = Extract<ImageBlockParam["source"], { type: "base64" }>["media_type"];
type Role = "user" | "assistant";

export interface AnthropicMessage {
  role: Role;
  content: ContentBlockParam[];
}

export type AnthropicBody = Omit<MessageCreateParamsStreaming, "messages" | "output_config"> & {
  messages: AnthropicMessage[];
  /** Newer models refuse these, so they are sent only if the user set them. */
  temperature?: number;
  top_p?: number;
  output_config?: { effort?: string; format?: { type: "json_schema"; schema: object } };
};

const CACHE_MARK = { cache_control: { type: "ephemeral" } } as const;
const DEFAULT_MAX_TOKENS = 8192;
const THINKING_BUDGETS: Record<string, number> = { minimal: 1024, low: 2048, medium: 8192 };
/** Older models take a budget of tokens for thinking. Newer ones take an effort, and decide for themselves. */
const THINKS_BY_BUDGET = /claude-(3|\w+-4([-.][015]\b|-\d{8}|$))/;

function partBlocks(parts: ContentPart[]): (TextBlockParam | ImageBlockParam)[] {
  return parts.flatMap((part): (TextBlockParam | ImageBlockParam)[] => {
    if (part.type !== "input_image") return part.text.trim() === "" ? [] : [{ type: "text", text: part.text }];
    const [prefix, mediaType] = /^data:(image\/\w+);base64,/.exec(part.image_url) ?? [];
    if (!prefix) return [{ type: "image", source: { type: "url", url: part.image_url } }];
    return [
      {
        type: "image",
        source: { type: "base64", media_type: mediaType as ImageType, data: part.image_url.slice(prefix.length) },
      },
    ];
  });
}

/** Only thinking that Anthropic signed can go back. */
function thinkingBlocks({
  signature,
  redacted_thinking: data,
  summary,
}: HistoryItemOf<"reasoning">): ContentBlockParam[] {
  if (data) return [{ type: "redacted_thinking", data }];
  return signature ? [{ type: "thinking", thinking: summary.map((part) => part.text).join(""), signature }] : [];
}

/** Ids from other wires may repeat, or hold characters that this one refuses. */
class CallIds {
  readonly #used = new Set<string>();
  readonly #current = new Map<string, string>();

  ofCall(callId: string): string {
    const clean = callId.replaceAll(/[^\w-]/g, "_") || "call";
    let id = clean;
    for (let suffix = 2; this.#used.has(id); suffix++) id = `${clean}_${suffix}`;
    this.#used.add(id);
    this.#current.set(callId, id);
    return id;
  }

  ofResult(callId: string): string {
    return this.#current.get(callId) ?? callId;
  }
}

function itemBlocks(item: HistoryItem, ids: CallIds): [Role, ContentBlockParam[]] {
  switch (item.type) {
    case "message":
      return [item.role === "assistant" ? "assistant" : "user", partBlocks(item.content)];
    case "reasoning":
      return ["assistant", thinkingBlocks(item)];
    case "function_call":
    case "custom_tool_call": {
      const input: unknown = JSON.parse(replayArguments(item));
      return ["assistant", [{ type: "tool_use", id: ids.ofCall(item.call_id), name: item.name.slice(0, 64), input }]];
    }
    case "function_call_output":
    case "custom_tool_call_output": {
      const content = typeof item.output === "string" ? item.output : partBlocks(item.output);
      return ["user", [{ type: "tool_result", tool_use_id: ids.ofResult(item.call_id), content }]];
    }
    default:
      return ["user", []];
  }
}

function isThinking({ type }: ContentBlockParam): boolean {
  return type === "thinking" || type === "redacted_thinking";
}

/** Anthropic requires that roles alternate, that the first and last messages are the user's, and that no reply ends with thinking. */
function toMessages(items: readonly HistoryItem[]): AnthropicMessage[] {
  const messages: AnthropicMessage[] = [];
  const ids = new CallIds();
  let thoughts: ContentBlockParam[] = [];
  for (const item of items) {
    const [role, blocks] = itemBlocks(item, ids);
    if (blocks.every(isThinking)) {
      thoughts.push(...blocks);
      continue;
    }
    if (messages.at(-1)?.role !== role) messages.push({ role, content: [] });
    messages.at(-1)?.content.push(...(role === "assistant" ? thoughts : []), ...blocks);
    thoughts = [];
  }
  const nudge = (): AnthropicMessage => ({ role: "user", content: [{ type: "text", text: "Go on." }] });
  if (messages[0]?.role !== "user") messages.unshift(nudge());
  if (messages.at(-1)?.role !== "user") messages.push(nudge());
  return messages;
}

function thinkingSettings(
  { model, reasoning }: ModelRequest,
  maxTokens: number,
): Pick<AnthropicBody, "thinking" | "output_config"> {
  const effort = reasoning?.effort;
  if (effort === "none") return {};
  if (model.includes("claude") && !THINKS_BY_BUDGET.test(model)) {
    return {
      thinking: { type: "adaptive", display: "summarized" },
      output_config: { effort: effort === "minimal" ? "low" : effort },
    };
  }
  const budget = Math.min(THINKING_BUDGETS[effort ?? ""] ?? 16_384, Math.floor(maxTokens / 2));
  return effort && budget >= 1024 ? { thinking: { type: "enabled", budget_tokens: budget } } : {};
}

export function anthropicBody(request: ModelRequest): AnthropicBody {
  const { input, tuning = {}, outputSchema: schema, replyTokens = DEFAULT_MAX_TOKENS } = request;
  const firstSpoken = input.findIndex(
    (item) => item.type !== "message" || item.role === "user" || item.role === "assistant",
  );
  const leading = input.slice(0, firstSpoken === -1 ? input.length : firstSpoken);
  const texts = [request.instructions, ...leading.map((item) => (item.type === "message" ? textOf(item.content) : ""))];
  const system = texts.filter((text) => text.trim() !== "").map((text): TextBlockParam => ({ type: "text", text }));
  const messages = toMessages(input.slice(leading.length));
  for (const last of [system.at(-1), messages.at(-1)?.content.at(-1)]) Object.assign(last ?? {}, CACHE_MARK);

  const tools = request.tools.map(({ name, description, parameters }): Tool => ({
    name,
    description,
    input_schema: { ...parameters, type: "object" },
  }));
  const { thinking, output_config: output } = thinkingSettings(request, replyTokens);
  const format = schema && ({ type: "json_schema", schema } as const);
  return {
    model: request.model,
    max_tokens: replyTokens,
    ...(system.length > 0 && { system }),
    ...(tools.length > 0 && { tools }),
    ...((output?.effort ?? format) && { output_config: { ...output, format } }),
    messages,
    thinking,
    temperature: tuning.temperature,
    top_p: tuning.topP,
    stream: true,
    ...tuning.extraParams,
  };
}
