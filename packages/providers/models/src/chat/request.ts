import {
  type ContentPart,
  type HistoryItem,
  type Message,
  textOf,
  type ToolCall,
  type ToolOutput,
} from "@codex/protocol";
import type {
  ChatCompletionAssistantMessageParam,
  ChatCompletionContentPart,
  ChatCompletionCreateParamsStreaming,
  ChatCompletionMessageParam,
  ChatCompletionUserMessageParam,
} from "openai/resources/chat/completions";
import { modelTraits } from "../catalog.ts";
import type { ModelRequest } from "../model.ts";
import { replayArguments } from "../replay.ts";
import type { Quirk } from "./quirks.ts";

type AssistantMessage = ChatCompletionAssistantMessageParam & {
  content: string | null;
  reasoning_content?: string;
  reasoning_details?: unknown[];
};

const UNSIGNED = { google: { thought_signature: "skip_thought_signature_validator" } };
/** An empty text can count as missing. */
const NO_REASONING = " ";

export type ChatBody = Omit<ChatCompletionCreateParamsStreaming, "reasoning_effort" | "service_tier" | "verbosity"> & {
  reasoning_effort?: string;
  service_tier?: string;
  verbosity?: string;
};

function userContent(parts: ContentPart[]): string | ChatCompletionContentPart[] {
  if (parts.every((part) => part.type !== "input_image")) return textOf(parts, "\n\n");
  return parts.map((part) =>
    part.type === "input_image"
      ? { type: "image_url", image_url: { url: part.image_url } }
      : { type: "text", text: part.text },
  );
}

/** Chat wants a reply's text and calls in one message, and that message's results straight after it. */
class MessageList {
  readonly messages: ChatCompletionMessageParam[] = [];
  #reply: AssistantMessage | null = null;
  #reasoning = "";
  /** A tool message holds only text, so images follow in a user message once all results are in. */
  #images: ContentPart[] = [];
  readonly #model: string;
  readonly #quirks: ReadonlySet<Quirk>;

  constructor(model: string, quirks: ReadonlySet<Quirk>) {
    this.#model = model;
    this.#quirks = quirks;
  }

  add(item: HistoryItem): void {
    switch (item.type) {
      case "message":
        return this.#addMessage(item);
      case "reasoning":
        this.#reasoning += item.content?.map((part) => part.text).join("") ?? "";
        return;
      case "function_call":
      case "custom_tool_call":
        return this.#addCall(item);
      case "function_call_output":
      case "custom_tool_call_output":
        return this.#addOutput(item);
      default:
        return; // Only the provider that wrote it can read it.
    }
  }

  flushImages(): void {
    if (this.#images.length === 0) return;
    const note: ContentPart = { type: "input_text", text: "The images from the tool results above:" };
    this.messages.push({ role: "user", content: userContent([note, ...this.#images.splice(0)]) });
  }

  #openReply(): AssistantMessage {
    if (this.#reply) return this.#reply;
    this.flushImages();
    this.#reply = { role: "assistant", content: null };
    if (this.#quirks.has("reasoningAlways")) this.#reply.reasoning_content = this.#reasoning || NO_REASONING;
    this.messages.push(this.#reply);
    return this.#reply;
  }

  #closeReply(): void {
    this.#reply = null;
    this.#reasoning = "";
  }

  #addMessage({ role, content }: Message): void {
    if (role === "assistant") {
      const reply = this.#openReply();
      reply.content = (reply.content ? `${reply.content}\n\n` : "") + textOf(content, "");
      return;
    }
    this.#closeReply();
    this.flushImages();
    const leading = this.messages.every((message) => message.role === "system");
    if (role !== "user" && leading) this.messages.push({ role: "system", content: textOf(content, "\n\n") });
    else this.messages.push({ role: "user", content: userContent(content) });
  }

  #addCall(call: ToolCall): void {
    const reply = this.#openReply();
    reply.tool_calls ??= [];
    const signature = this.#signatureOf(call, reply.tool_calls.length === 0);
    reply.tool_calls.push({
      id: call.call_id,
      type: "function",
      function: { name: call.name, arguments: replayArguments(call) },
      ...(signature != null && { extra_content: signature }),
    });
    if (this.#quirks.has("reasoningNever")) return;
    // Servers that think between calls need their reasoning back with them.
    if (this.#reasoning) reply.reasoning_content = this.#reasoning;
    const signed = call.type === "function_call" ? call.reasoning_details : undefined;
    if (signed?.model === this.#model) reply.reasoning_details = signed.details;
  }

  /** Gemini refuses a reply whose first call has no signature, and others refuse the field. */
  #signatureOf(call: ToolCall, isFirst: boolean): unknown {
    const own = call.type === "function_call" ? call.extra_content : undefined;
    if (this.#quirks.has("signedCalls")) return own ?? (isFirst ? UNSIGNED : undefined);
    return this.#model.includes("gemini") ? own : undefined;
  }

  #addOutput({ call_id, output }: ToolOutput): void {
    this.#closeReply();
    const images = typeof output === "string" ? [] : output.filter((part) => part.type === "input_image");
    this.#images.push(...images);
    const content = textOf(output) || (images.length > 0 ? "The image follows." : "");
    this.messages.push({ role: "tool", tool_call_id: call_id, content });
  }
}

type UserContent = ChatCompletionUserMessageParam["content"];

function joined(first: UserContent, second: UserContent): UserContent {
  if (typeof first === "string" && typeof second === "string") return `${first}\n\n${second}`;
  const asParts = (content: UserContent): ChatCompletionContentPart[] =>
    typeof content === "string" ? [{ type: "text", text: content }] : content;
  return [...asParts(first), ...asParts(second)];
}

/** Joins system or user messages that follow each other. */
function withMergedRoles(messages: ChatCompletionMessageParam[]): ChatCompletionMessageParam[] {
  const merged: ChatCompletionMessageParam[] = [];
  for (const message of messages) {
    const last = merged.at(-1);
    const isJoinable = message.role === "system" || message.role === "user";
    if (isJoinable && last?.role === message.role) last.content = joined(last.content, message.content);
    else merged.push({ ...message });
  }
  return merged;
}

export function chatBody(request: ModelRequest, quirks: ReadonlySet<Quirk> = new Set()): ChatBody {
  const list = new MessageList(request.model, quirks);
  if (request.instructions) list.messages.push({ role: "system", content: request.instructions });
  for (const item of request.input) list.add(item);
  list.flushImages();

  const { outputSchema: schema, tuning = {} } = request;
  const tools = request.tools.map(({ name, description, parameters }) => ({
    type: "function" as const,
    function: { name, description, parameters },
  }));
  return {
    model: request.model,
    messages: quirks.has("mergedRoles") ? withMergedRoles(list.messages) : list.messages,
    ...(tools.length > 0 && { tools }),
    ...(schema && {
      response_format: { type: "json_schema", json_schema: { name: "codex_output_schema", strict: true, schema } },
    }),
    reasoning_effort: modelTraits(request.model).acceptsReasoning ? request.reasoning?.effort : undefined,
    verbosity: request.verbosity,
    service_tier: request.serviceTier,
    stream: true,
    stream_options: { include_usage: true },
    temperature: tuning.temperature,
    top_p: tuning.topP,
    [/^(gpt-[5-9]|o\d)/.test(request.model) ? "max_completion_tokens" : "max_tokens"]: tuning.maxOutputTokens,
    ...tuning.extraParams,
  };
}
