// Request rules that differ between servers. A preset names those that are known. The others we learn from a refusal,
// and send the request again.
import { isDeepStrictEqual } from "node:util";
import { catchFailures } from "./decoding.ts";
import type { ModelError } from "./model-error.ts";
import type { ModelConnection, ModelEvent, ModelRequest } from "./model.ts";
import { imagesNamedIn } from "./refused-image.ts";

/** Each with the words of the refusal that it answers. Where several match, the first that changes the request is tried. */
const REFUSALS = {
  /** Gemini keeps only the last system message, and many chat templates refuse two in a row from one role. */
  mergedRoles: /system (message|role|prompt)|roles must alternate/i,
  /** DeepSeek and Kimi want the field even in a reply that had no reasoning, or was another model's. */
  reasoningAlways: /reasoning_content.*(passed back|is missing)|missing .?reasoning_content/i,
  /** Groq and Cerebras send reasoning, and refuse to have it back. */
  reasoningNever:
    /reasoning_(content|details).*(unsupported|not permitted)|(unknown|extra).*reasoning_(content|details)/i,
  /** Gemini refuses the calls of another model, unless they say that they have no signature. */
  signedCalls: /missing a .?thought_signature/i,
  /** Mistral's models take only call ids of nine letters and digits, wherever they run. */
  nineCharacterIds: /call.?ids?\b.*(length of 9|\b9 char|length 9)/i,
  /** They also want a reply between a tool's result and the user's next message. */
  replyAfterResults: /role '?user'? after role '?tool/i,
  /** Without a limit, these servers stop a reply after a few thousand tokens. No refusal tells of it. */
  statesReplyLimit: null,
  /** The catalog or the server's list may promise a longer reply than the server allows. */
  shortReplyLimit: /max_(completion_)?tokens/i,
  noUsageOption: /stream_options|include_usage/i,
  noCacheMarks: /cache_control/i,
  noCacheKey: /prompt_cache_key/i,
  noVerbosity: /verbosity/i,
  /** OpenAI gives summaries only to verified organisations. */
  noSummary: /reasoning.summar/i,
  noEncryptedReasoning: /encrypted content is not supported|reasoning\.encrypted_content/i,
  /** A gateway's alias or a Bedrock profile's name may not tell which Claude it stands for. */
  budgetThinking: /adaptive thinking is not supported|tag .?adaptive/i,
  adaptiveThinking: /use .?thinking\.type\.adaptive/i,
  /** Only low, medium and high. */
  plainEfforts: /effort|thinking.?level/i,
  noEffort: /effort|thinking.?level|(unsupported|unknown) (parameter|field):? .?reasoning\b/i,
  /** OpenAI's strict mode refuses a schema that has an optional property. */
  looseSchema: /invalid schema for response_format/i,
  schemaInPrompt:
    /response_format|json_schema|output_config\.format|output format|structured output|response mime type/i,
  noHostedSearch: /web_search|external_web_access/i,
  /** A Responses server that has no tools that take plain text. */
  functionsOnly: /custom_tool_call|tool type.{0,20}custom|custom.{0,20}tool.{0,20}(type|not supported)/i,
  /** A gateway that does not pass on tools which are defined in mid-conversation. */
  toolsAsText: /tool_addition|additional_tools|inline-tools|defer_loading|role .?system|messages\.\d+\.role/i,
  noThinkingBinding: /block_binding|thinking-binding|invalid beta flag|anthropic.beta/i,
};

export type Quirk = keyof typeof REFUSALS;
export type Quirks = ReadonlySet<Quirk>;

/** What the user loses by a quirk, where it is something that they asked for. */
const LOSSES: Partial<Record<Quirk, string>> = {
  noVerbosity: "takes no verbosity, so none is sent",
  noSummary: "gives no summaries of its reasoning",
  plainEfforts: "does not take that reasoning effort, so the nearest of low, medium and high is sent",
  noEffort: "takes no reasoning effort, so none is sent",
  noHostedSearch: "has no web search here",
};

export interface QuirkyWire {
  known(model: string): Quirk[];
  /** The body as it would be sent. It shows whether a quirk makes any difference, and what a refusal points at. */
  body(request: ModelRequest, quirks: Quirks): unknown;
  /** One attempt. It may throw. */
  send(request: ModelRequest, quirks: Quirks, signal: AbortSignal): AsyncIterable<ModelEvent>;
}

function quirkBehind(error: ModelError, request: ModelRequest, quirks: Quirks, wire: QuirkyWire): Quirk | undefined {
  const { info, reason = "" } = error.details;
  // Local servers report a chat template's refusal as a fault of their own.
  if (info !== "badRequest" && info !== "internalServerError") return undefined;
  const named = (Object.keys(REFUSALS) as Quirk[]).filter(
    (quirk) => !quirks.has(quirk) && REFUSALS[quirk]?.test(reason),
  );
  return named.find(
    (quirk) => !isDeepStrictEqual(wire.body(request, quirks), wire.body(request, new Set([...quirks, quirk]))),
  );
}

/** What is learned holds for the model as long as the connection lasts, but only if the server then takes the request. */
export function streamWithQuirks(wire: QuirkyWire): ModelConnection["stream"] {
  const quirksByModel = new Map<string, Quirks>();

  async function* attempt(request: ModelRequest, tried: Quirk[], signal: AbortSignal): AsyncGenerator<ModelEvent> {
    const { model } = request;
    const quirks = new Set([...(quirksByModel.get(model) ?? wire.known(model)), ...tried]);
    let hasBegun = false;
    for await (const event of catchFailures(() => wire.send(request, quirks, signal), signal)) {
      const quirk = event.type === "failed" && !hasBegun ? quirkBehind(event.error, request, quirks, wire) : undefined;
      if (quirk) {
        yield* attempt(request, [...tried, quirk], signal);
        return;
      }
      if (event.type === "failed" && /image/i.test(event.error.details.reason ?? "")) {
        const { details } = event.error;
        details.imageUrls = imagesNamedIn(details.reason ?? "", wire.body(request, quirks), request.input);
      }
      if (!hasBegun && event.type !== "failed" && event.type !== "aborted") {
        hasBegun = true;
        quirksByModel.set(model, quirks);
        const loss = tried.map((each) => LOSSES[each]).findLast(Boolean);
        if (loss) yield { type: "notice", message: `${model} ${loss}.` };
      }
      yield event;
    }
  }

  return (request, signal) => catchFailures(() => attempt(request, [], signal), signal);
}
