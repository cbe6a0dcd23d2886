import type { ChatRequest, Message, Tool } from "ollama";
import type { ChatCompletionMessageParam } from "openai/resources/chat/completions";
import { chatBody } from "../chat/request.ts";
import type { ModelRequest } from "../model.ts";

export type OllamaBody = Omit<ChatRequest, "think"> & { messages: Message[]; think?: boolean | string };

function ollamaMessage(message: ChatCompletionMessageParam, toolNames: Map<string, string>): Message {
  const parts = Array.isArray(message.content)
    ? message.content
    : [{ type: "text" as const, text: message.content ?? "" }];
  const urls = parts.flatMap((part) => (part.type === "image_url" ? [part.image_url.url] : []));
  const images = urls.filter((url) => url.startsWith("data:")).map((url) => url.slice(url.indexOf(",") + 1));
  const links = urls.filter((url) => !url.startsWith("data:")).map((url) => `[An image that you cannot see: ${url}]`);
  const texts = parts.flatMap((part) => (part.type === "text" ? [part.text] : []));
  const calls = (message.role === "assistant" ? (message.tool_calls ?? []) : []).filter(
    (call) => call.type === "function",
  );
  for (const call of calls) toolNames.set(call.id, call.function.name);
  const toolCalls = calls.map(({ function: call }) => ({
    function: { name: call.name, arguments: JSON.parse(call.arguments) as object },
  }));
  return {
    role: message.role,
    content: [...texts, ...links].join("\n\n"),
    ...(images.length > 0 && { images }),
    ...(calls.length > 0 && { tool_calls: toolCalls }),
    ...("reasoning_content" in message && { thinking: String(message.reasoning_content) }),
    ...(message.role === "tool" && { tool_name: toolNames.get(message.tool_call_id) }),
  };
}

/** Only gpt-oss takes a level. */
function think({ model, reasoning }: ModelRequest): OllamaBody["think"] {
  const effort = reasoning?.effort;
  if (effort === undefined) return undefined;
  return model.includes("gpt-oss") && ["low", "medium", "high"].includes(effort) ? effort : effort !== "none";
}

/** Ollama's messages are Chat Completions messages with other field names. */
export function ollamaBody(request: ModelRequest, providerId: string, canThink: boolean): OllamaBody {
  const { messages, tools } = chatBody(request, providerId);
  const { tuning = {} } = request;
  const { options, ...extraParams } = tuning.extraParams ?? {};
  const toolNames = new Map<string, string>();
  return {
    model: request.model,
    messages: messages.map((message) => ollamaMessage(message, toolNames)),
    tools: tools as Tool[] | undefined,
    format: request.outputSchema,
    think: canThink ? think(request) : undefined,
    // By default Ollama uses a short window, and silently drops the start of a longer prompt.
    options: {
      num_ctx: request.contextWindow,
      num_predict: tuning.maxOutputTokens,
      temperature: tuning.temperature,
      top_p: tuning.topP,
      ...(options as object),
    },
    stream: true,
    ...extraParams,
  };
}
