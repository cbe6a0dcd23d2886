// The conversation as a model sees it. The shapes are those of the Responses API, which rollouts store as they are.
import * as z from "zod";
import { type Infer, lazy } from "./lazy.ts";

export const ContentPart = lazy(() =>
  z.discriminatedUnion("type", [
    z.object({ type: z.literal("input_text"), text: z.string() }),
    z.object({ type: z.literal("output_text"), text: z.string() }),
    z.object({ type: z.literal("input_image"), image_url: z.string(), detail: z.string().nullish() }),
  ]),
);
export type ContentPart = Infer<typeof ContentPart>;

export const ToolSpec = lazy(() =>
  z.object({
    name: z.string(),
    description: z.string(),
    /** A JSON Schema of an object. */
    parameters: z.record(z.string(), z.unknown()),
    /** Set where the model may send plain text that follows a Lark grammar. The text stands for the `input` parameter. */
    grammar: z.string().optional(),
  }),
);
/** A tool as it is offered to a model. */
export type ToolSpec = Infer<typeof ToolSpec>;

export const HistoryItem = lazy(() => {
  const id = z.string().nullish();
  const output = z.union([z.string(), z.array(ContentPart())]);
  const texts = z.array(z.object({ type: z.string(), text: z.string() }));
  return z.discriminatedUnion("type", [
    z.object({
      type: z.literal("message"),
      id,
      role: z.enum(["system", "developer", "user", "assistant"]),
      content: z.array(ContentPart()),
      phase: z.string().nullish(),
      // Ours, for a message that defines or withdraws tools. Its text says the same.
      tools: z.array(ToolSpec()).optional(),
      withdrawn_tools: z.array(z.string()).optional(),
    }),
    z.object({
      type: z.literal("reasoning"),
      id,
      summary: texts.default([]),
      content: texts.nullish(),
      encrypted_content: z.string().nullish(),
      // Ours, for Anthropic. Other wires would refuse them as `encrypted_content`.
      signature: z.string().nullish(),
      redacted_thinking: z.string().nullish(),
      // Ours: the id of the provider that wrote it.
      provider: z.string().optional(),
    }),
    z.object({
      type: z.literal("function_call"),
      id,
      call_id: z.string(),
      name: z.string(),
      namespace: z.string().nullish(),
      arguments: z.string(),
      // Ours, for Gemini's signature.
      extra_content: z.unknown().optional(),
      // Ours, for the signed reasoning that OpenRouter sent with a reply's calls. Only that model can read it.
      reasoning_details: z.object({ model: z.string(), details: z.array(z.unknown()) }).optional(),
    }),
    z.object({ type: z.literal("function_call_output"), call_id: z.string(), output }),
    z.object({ type: z.literal("custom_tool_call"), id, call_id: z.string(), name: z.string(), input: z.string() }),
    z.object({ type: z.literal("custom_tool_call_output"), call_id: z.string(), output }),
    z.object({
      type: z.literal("web_search_call"),
      id,
      status: z.string().nullish(),
      action: z
        .looseObject({
          type: z.string(),
          query: z.string().nullish(),
          url: z.string().nullish(),
          pattern: z.string().nullish(),
        })
        .nullish(),
    }),
    z.object({ type: z.literal("compaction"), id, encrypted_content: z.string() }),
  ]);
});
export type HistoryItem = Infer<typeof HistoryItem>;

export type HistoryItemOf<Type extends HistoryItem["type"]> = Extract<HistoryItem, { type: Type }>;
export type Message = HistoryItemOf<"message">;
export type ToolCall = HistoryItemOf<"function_call" | "custom_tool_call">;
export type ToolOutput = HistoryItemOf<"function_call_output" | "custom_tool_call_output">;

export function isToolCall(item: HistoryItem): item is ToolCall {
  return item.type === "function_call" || item.type === "custom_tool_call";
}

export function isToolOutput(item: HistoryItem): item is ToolOutput {
  return item.type === "function_call_output" || item.type === "custom_tool_call_output";
}

export function textMessage(role: Message["role"], text: string): Message {
  return { type: "message", role, content: [{ type: role === "assistant" ? "output_text" : "input_text", text }] };
}

/** The answer to `call`, in the form that matches it. */
export function toolOutput(call: ToolCall, output: ToolOutput["output"]): ToolOutput {
  const type = call.type === "function_call" ? "function_call_output" : "custom_tool_call_output";
  return { type, call_id: call.call_id, output };
}

/** The text of a message or tool output, without its images. */
export function textOf(content: string | readonly ContentPart[], separator = "\n"): string {
  if (typeof content === "string") return content;
  return content.flatMap((part) => (part.type === "input_image" ? [] : [part.text])).join(separator);
}

const PROGRAM_TEXT =
  /^(# AGENTS\.md instructions|<(environment_context|project_snapshot|turn_aborted|user_shell_command|user_action|user_instructions|conversation_summary|attached_file|skill|not_done_yet|event)[ >])/;

/** True for what the user sent, as opposed to what this program says in the user's role. */
export function isUsersOwn(item: HistoryItem): item is Message {
  return item.type === "message" && item.role === "user" && !PROGRAM_TEXT.test(textOf(item.content));
}
