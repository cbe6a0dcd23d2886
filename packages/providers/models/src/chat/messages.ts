// A history as Chat Completions messages.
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
  ChatCompletionMessageParam,
  ChatCompletionUserMessageParam,
} from "openai/resources/chat/completions";
import { modelTraits } from "../traits.ts";
import type { ModelRequest } from "../model.ts";
import { replayArguments } from "../repair/arguments.ts";
import type { Quirks } from "../quirks.ts";

type AssistantMessage = ChatCompletionAssistantMessageParam & {
  content: string | null;
  reasoning_content?: string;
  reasoning_details?: unknown[];
};

const UNSIGNED = { google: { thought_signature: "skip_thought_signature_validator" } };
/** An empty text can count as missing. */
const NO_REASONING = " ";

function userContent(parts: ContentPart[]): string | ChatCompletionContentPart[] {
  if (parts.every((part) => part.type !== "input_image")) return textOf(parts, "\n\n");
  return parts
    .filter((part) => part.type === "input_image" || part.text.trim() !== "")
    .map((part) =>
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
  readonly #quirks: Quirks;

  constructor(model: string, quirks: Quirks) {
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

  /** Many servers refuse a request that ends with a reply, or go on with that reply's last sentence. */
  end(): void {
    this.#flushImages();
    if (this.messages.at(-1)?.role === "assistant") this.#addUser("Go on.");
  }

  #flushImages(): void {
    if (this.#images.length === 0) return;
    const note: ContentPart = { type: "input_text", text: "The images from the tool results above:" };
    this.#addUser(userContent([note, ...this.#images.splice(0)]));
  }

  #addUser(content: UserContent): void {
    if (this.#quirks.has("replyAfterResults") && this.messages.at(-1)?.role === "tool")
      this.messages.push({ role: "assistant", content: "I have the results." });
    this.messages.push({ role: "user", content });
  }

  #openReply(): AssistantMessage {
    if (this.#reply) return this.#reply;
    this.#flushImages();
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
    if (content.every((part) => part.type !== "input_image" && part.text.trim() === "")) return;
    if (role === "assistant") {
      const reply = this.#openReply();
      reply.content = (reply.content ? `${reply.content}\n\n` : "") + textOf(content, "");
      return;
    }
    this.#closeReply();
    this.#flushImages();
    const leading = this.messages.every((message) => message.role === "system");
    if (role !== "user" && leading) this.messages.push({ role: "system", content: textOf(content, "\n\n") });
    else this.#addUser(userContent(content));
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
    const content = textOf(output) || (images.length > 0 ? "The image follows." : "No output.");
    this.messages.push({ role: "tool", tool_call_id: call_id, content });
  }
}

type UserContent = ChatCompletionUserMessageParam["content"];

function asParts(content: UserContent): ChatCompletionContentPart[] {
  return typeof content === "string" ? [{ type: "text", text: content }] : content;
}

function joined(first: UserContent, second: UserContent): UserContent {
  if (typeof first === "string" && typeof second === "string") return `${first}\n\n${second}`;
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

/**
 * Claude caches only up to a mark, and a mark stands on a part of a message. All messages that could get one are lists
 * of parts, so that a message keeps its form when the mark has moved on.
 */
function withCacheMarks(messages: ChatCompletionMessageParam[]): ChatCompletionMessageParam[] {
  const lastOf = (role: string): number => messages.findLastIndex((message) => message.role === role);
  const marked = [lastOf("system"), lastOf("assistant") - 1, messages.length - 1];
  return messages.map((message, position) => {
    if (message.role === "assistant" || !message.content) return message;
    const parts = asParts(message.content);
    const mark = marked.includes(position) && { cache_control: { type: "ephemeral" } };
    return { ...message, content: [...parts.slice(0, -1), { ...parts.at(-1), ...mark }] } as typeof message;
  });
}

export function chatMessages(
  { model, instructions, input }: ModelRequest,
  quirks: Quirks,
): ChatCompletionMessageParam[] {
  const list = new MessageList(model, quirks);
  if (instructions) list.messages.push({ role: "system", content: instructions });
  for (const item of input) list.add(item);
  list.end();
  const messages = quirks.has("mergedRoles") ? withMergedRoles(list.messages) : list.messages;
  return modelTraits(model).needsCacheMarks && !quirks.has("noCacheMarks") ? withCacheMarks(messages) : messages;
}
