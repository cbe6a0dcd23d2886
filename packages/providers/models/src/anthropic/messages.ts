// A history as the messages of Anthropic's API.
import type {
  BetaContentBlockParam as Block,
  BetaImageBlockParam as ImageBlock,
  BetaTextBlockParam as TextBlock,
  BetaTool,
} from "@anthropic-ai/sdk/resources/beta/messages";
import { type ContentPart, type HistoryItem, type HistoryItemOf, splitDataUrl, type ToolSpec } from "@codex/protocol";
import { replayArguments } from "../repair/arguments.ts";

type ImageType = Extract<ImageBlock["source"], { type: "base64" }>["media_type"];
type Role = "user" | "assistant" | "system";

export interface AnthropicMessage {
  role: Role;
  content: Block[];
}

export function wireTool({ name, description, parameters }: ToolSpec): BetaTool {
  return { name, description, input_schema: { ...parameters, type: "object" } };
}

function partBlocks(parts: ContentPart[]): (TextBlock | ImageBlock)[] {
  return parts.flatMap((part): (TextBlock | ImageBlock)[] => {
    if (part.type !== "input_image") return part.text.trim() === "" ? [] : [{ type: "text", text: part.text }];
    const image = splitDataUrl(part.image_url);
    if (!image) return [{ type: "image", source: { type: "url", url: part.image_url } }];
    return [{ type: "image", source: { type: "base64", media_type: image.mimeType as ImageType, data: image.data } }];
  });
}

/** Only thinking that Anthropic signed can go back. */
function thinkingBlocks({ signature, redacted_thinking: data, summary }: HistoryItemOf<"reasoning">): Block[] {
  if (data) return [{ type: "redacted_thinking", data }];
  return signature ? [{ type: "thinking", thinking: summary.map((part) => part.text).join(""), signature }] : [];
}

function itemBlocks(item: HistoryItem, definesTools: boolean): [Role, Block[]] {
  switch (item.type) {
    case "message":
      if (item.tools && definesTools) {
        const tools = item.tools.map((tool) => ({ type: "tool_definition" as const, definition: wireTool(tool) }));
        return ["system", tools.map((tool) => ({ type: "tool_addition", tool }))];
      }
      return [item.role === "assistant" ? "assistant" : "user", partBlocks(item.content)];
    case "reasoning":
      return ["assistant", thinkingBlocks(item)];
    case "function_call":
    case "custom_tool_call": {
      const input: unknown = JSON.parse(replayArguments(item));
      return ["assistant", [{ type: "tool_use", id: item.call_id, name: item.name, input }]];
    }
    case "function_call_output":
    case "custom_tool_call_output": {
      const content = typeof item.output === "string" ? item.output : partBlocks(item.output);
      return ["user", [{ type: "tool_result", tool_use_id: item.call_id, content }]];
    }
    default:
      return ["user", []];
  }
}

function isThinking({ type }: Block): boolean {
  return type === "thinking" || type === "redacted_thinking";
}

/**
 * Anthropic requires that the user and the assistant alternate, that the user speaks first and last, that no reply ends
 * with thinking, and that a system message stands between the user's message and a reply.
 */
export function toMessages(items: readonly HistoryItem[], definesTools: boolean): AnthropicMessage[] {
  const messages: AnthropicMessage[] = [];
  const definitions: Block[] = [];
  const endUsersTurn = (): void => {
    if (messages.at(-1)?.role !== "user") messages.push({ role: "user", content: [{ type: "text", text: "Go on." }] });
    if (definitions.length > 0) messages.push({ role: "system", content: definitions.splice(0) });
  };
  let thoughts: Block[] = [];
  for (const item of items) {
    const [role, blocks] = itemBlocks(item, definesTools);
    if (role === "system" || blocks.every(isThinking)) {
      (role === "system" ? definitions : thoughts).push(...blocks);
      continue;
    }
    if (messages.at(-1)?.role !== role) {
      if (role === "assistant") endUsersTurn();
      messages.push({ role, content: [] });
    }
    messages.at(-1)?.content.push(...(role === "assistant" ? thoughts : []), ...blocks);
    thoughts = [];
  }
  endUsersTurn();
  return messages;
}
