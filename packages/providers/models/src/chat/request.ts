import type { ChatCompletionCreateParamsStreaming } from "openai/resources/chat/completions";
import { effortToSend } from "../efforts.ts";
import type { ModelRequest } from "../model.ts";
import type { Quirks } from "../quirks.ts";
import { ID_RULES } from "../repair/call-ids.ts";
import { repaired, withSchemaInPrompt } from "../repair/request.ts";
import { replyLimit } from "../request-parts.ts";
import { modelTraits } from "../traits.ts";
import { chatMessages } from "./messages.ts";

export type ChatBody = Omit<ChatCompletionCreateParamsStreaming, "reasoning_effort" | "service_tier" | "verbosity"> & {
  reasoning_effort?: string;
  service_tier?: string;
  verbosity?: string;
};

/** Some catalogs give the whole window as the limit of a reply, which a server then refuses. */
const MOST_STATED_TOKENS = 65_536;

function idRule(model: string, quirks: Quirks): RegExp {
  if (quirks.has("nineCharacterIds")) return ID_RULES.nineCharacters;
  return /kimi/i.test(model) ? ID_RULES.any : ID_RULES.plain;
}

export function chatBody(original: ModelRequest, providerId: string, quirks: Quirks = new Set()): ChatBody {
  const legal = repaired(original, providerId, idRule(original.model, quirks));
  const request = quirks.has("schemaInPrompt") ? withSchemaInPrompt(legal) : legal;
  const { model, outputSchema: schema, tuning = {} } = request;
  const tools = request.tools.map(({ name, description, parameters }) => ({
    type: "function" as const,
    function: { name, description, parameters },
  }));
  const strict = !quirks.has("looseSchema");
  const stated = quirks.has("statesReplyLimit") ? Math.min(replyLimit(request, quirks), MOST_STATED_TOKENS) : undefined;
  return {
    model,
    messages: chatMessages(request, quirks),
    ...(tools.length > 0 && { tools }),
    ...(schema && {
      response_format: { type: "json_schema", json_schema: { name: "codex_output_schema", strict, schema } },
    }),
    reasoning_effort: modelTraits(model).acceptsReasoning ? effortToSend(request, quirks) : undefined,
    verbosity: quirks.has("noVerbosity") ? undefined : request.verbosity,
    service_tier: request.serviceTier,
    stream: true,
    stream_options: quirks.has("noUsageOption") ? undefined : { include_usage: true },
    temperature: tuning.temperature,
    top_p: tuning.topP,
    [/^(gpt-[5-9]|o\d)/.test(model) ? "max_completion_tokens" : "max_tokens"]: tuning.maxOutputTokens ?? stated,
    ...tuning.extraParams,
  };
}
