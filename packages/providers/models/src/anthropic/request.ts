import { transformJSONSchema } from "@anthropic-ai/sdk/lib/transform-json-schema";
import type { BetaTextBlockParam, BetaTool } from "@anthropic-ai/sdk/resources/beta/messages";
import { isRecord, textOf, tryOr } from "@codex/protocol";
import { effortToSend } from "../efforts.ts";
import type { ModelRequest } from "../model.ts";
import type { Quirks } from "../quirks.ts";
import { ID_RULES } from "../repair/call-ids.ts";
import { repaired, withSchemaInPrompt } from "../repair/request.ts";
import { replyLimit, splitLeading } from "../request-parts.ts";
import { type ModelTraits, modelTraits } from "../traits.ts";
import { type AnthropicMessage, toMessages, wireTool } from "./messages.ts";

type Schema = Record<string, unknown>;

export interface AnthropicBody {
  model: string;
  max_tokens: number;
  system?: BetaTextBlockParam[];
  tools?: BetaTool[];
  messages: AnthropicMessage[];
  thinking?: Record<string, unknown>;
  output_config?: { effort?: string; format?: { type: "json_schema"; schema: Schema } };
  /** Newer models refuse these, so they are sent only if the user set them. */
  temperature?: number;
  top_p?: number;
  stream: true;
}

const BINDING_BETA = "thinking-binding-controls-2026-08-01";
const INLINE_TOOLS_BETA = "inline-tools-2026-09-15";
const THINKING_BUDGETS: Record<string, number> = { minimal: 1024, low: 2048, medium: 8192 };
/** Half of the least room that a large window keeps for the reply, so that it stays the same as the window fills. */
const LARGEST_BUDGET = 16_000;

/**
 * The first deferred or added tool makes Anthropic add to the system prompt, which would void the cache. With this one,
 * which the model never sees, that has happened from the start.
 */
const UNUSED_TOOL: BetaTool = { name: "unused", input_schema: { type: "object", properties: {} }, defer_loading: true };

function thinkingKind(model: string, quirks: Quirks): ModelTraits["thinking"] {
  if (quirks.has("budgetThinking")) return "budget";
  return quirks.has("adaptiveThinking") ? "bound" : modelTraits(model).thinking;
}

function thinkingSettings(
  request: ModelRequest,
  quirks: Quirks,
): Pick<AnthropicBody, "thinking"> & { effort?: string } {
  const kind = thinkingKind(request.model, quirks);
  const effort = effortToSend(request, quirks);
  if (effort === "none") return kind === "budget" ? {} : { thinking: { type: "disabled" } };
  if (kind === "budget") {
    const budget = Math.min(
      THINKING_BUDGETS[effort ?? ""] ?? LARGEST_BUDGET,
      Math.floor(replyLimit(request, quirks) / 2),
    );
    return effort && budget >= 1024 ? { thinking: { type: "enabled", budget_tokens: budget } } : {};
  }
  // After a compaction or a pruning, thinking no longer follows what it was bound to, and would be refused.
  const isBound = kind === "bound" && !quirks.has("noThinkingBinding");
  const binding = isBound && { block_binding: { prefix_mismatch_behavior: "drop_block" } };
  return {
    thinking: { type: "adaptive", display: "summarized", ...binding },
    effort: effort === "minimal" ? "low" : effort,
  };
}

/** Whether each `$ref` leads to a member of `$defs` that does not lead back to itself. */
function hasPlainReferences(part: unknown, root: Schema, within: string[] = []): boolean {
  if (typeof part !== "object" || part === null) return true;
  if (!isRecord(part) || typeof part.$ref !== "string")
    return Object.values(part).every((each) => hasPlainReferences(each, root, within));
  const target = isRecord(root.$defs) ? root.$defs[part.$ref.replace("#/$defs/", "")] : undefined;
  return (
    target !== undefined && !within.includes(part.$ref) && hasPlainReferences(target, root, [...within, part.$ref])
  );
}

/** The SDK moves what Claude cannot enforce into descriptions. Undefined for a schema that it cannot take in any form. */
function fittedSchema(schema: Schema | undefined, quirks: Quirks): Schema | undefined {
  if (!schema || quirks.has("schemaInPrompt") || !hasPlainReferences(schema, schema)) return undefined;
  return tryOr(() => transformJSONSchema(schema), undefined);
}

/**
 * Marks the end of the system prompt, of this request and of the one before. Anthropic looks only 20 blocks back from a
 * mark, and a reply with many calls is longer.
 */
function markForCache(system: BetaTextBlockParam[], messages: AnthropicMessage[]): void {
  const lastReply = messages.findLastIndex(({ role }) => role === "assistant");
  for (const blocks of [system, messages[lastReply - 1]?.content, messages.at(-1)?.content])
    Object.assign(blocks?.at(-1) ?? {}, { cache_control: { type: "ephemeral" } });
}

export function anthropicRequest(
  original: ModelRequest,
  providerId: string,
  quirks: Quirks,
): { body: AnthropicBody; betas: string[] } {
  const legal = repaired(original, providerId, ID_RULES.plain);
  const schema = fittedSchema(legal.outputSchema, quirks);
  const request = schema ? legal : withSchemaInPrompt(legal);
  const { model, tuning = {} } = request;
  const { thinking, effort } = thinkingSettings(request, quirks);
  const definesTools = modelTraits(model).takesLaterTools && request.tools.length > 0 && !quirks.has("toolsAsText");

  const { leading, rest } = splitLeading(request.input);
  const texts = [request.instructions, ...leading.map(({ content }) => textOf(content))];
  const system = texts.filter((text) => text.trim() !== "").map((text): BetaTextBlockParam => ({ type: "text", text }));
  const messages = toMessages(rest, definesTools);
  if (!quirks.has("noCacheMarks")) markForCache(system, messages);
  const tools = [...request.tools.map(wireTool), ...(definesTools ? [UNUSED_TOOL] : [])];
  const format = schema && ({ type: "json_schema", schema } as const);
  const body: AnthropicBody = {
    model,
    max_tokens: replyLimit(request, quirks),
    ...(system.length > 0 && { system }),
    ...(tools.length > 0 && { tools }),
    ...((effort ?? format) && { output_config: { effort, format } }),
    messages,
    thinking,
    temperature: tuning.temperature,
    top_p: tuning.topP,
    stream: true,
    ...tuning.extraParams,
  };
  return {
    body,
    betas: [...(thinking?.block_binding ? [BINDING_BETA] : []), ...(definesTools ? [INLINE_TOOLS_BETA] : [])],
  };
}
