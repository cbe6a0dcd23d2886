import { type ContentPart, type HistoryItem, isRecord, splitDataUrl, textOf, type ToolCall } from "@codex/protocol";
import type { Content, GenerateContentParameters, Part, ThinkingConfig, ThinkingLevel } from "@google/genai";
import { effortToSend } from "../efforts.ts";
import type { ModelRequest } from "../model.ts";
import type { Quirks } from "../quirks.ts";
import { replayArguments } from "../repair/arguments.ts";
import { ID_RULES } from "../repair/call-ids.ts";
import { repaired, withSchemaInPrompt } from "../repair/request.ts";
import { splitLeading } from "../request-parts.ts";

/** Google's own value for a call that Gemini did not make. */
const UNSIGNED = "skip_thought_signature_validator";
const THINKING_BUDGETS: Record<string, number> = { none: 0, minimal: 512, low: 2048, medium: 8192 };
const LARGEST_BUDGET = 24_576;

/** Gemini 2 thinks by a budget, knows no ids of calls, and takes no schema together with tools. */
function isSecondGeneration(model: string): boolean {
  return model.includes("gemini-2");
}

function contentParts(parts: ContentPart[]): Part[] {
  return parts.flatMap((part): Part[] => {
    if (part.type !== "input_image") return part.text.trim() === "" ? [] : [{ text: part.text }];
    const inlineData = splitDataUrl(part.image_url);
    return [inlineData ? { inlineData } : { text: `[An image that you cannot see: ${part.image_url}]` }];
  });
}

/** It is stored as Google's Chat Completions endpoint sends it, so a thread can move between the two. */
function signatureOf(call: ToolCall): string | undefined {
  const extra = call.type === "function_call" ? call.extra_content : undefined;
  const signature = isRecord(extra) && isRecord(extra.google) ? extra.google.thought_signature : undefined;
  return typeof signature === "string" ? signature : undefined;
}

/** Gemini requires that the user speaks first and last, and that a reply's calls are answered together, with nothing else. */
class ContentList {
  readonly contents: (Content & { parts: Part[] })[] = [];
  readonly #hasIds: boolean;
  readonly #callNames = new Map<string, string>();
  /** From tool results. They follow once all results are in. */
  readonly #images: Part[] = [];

  constructor(hasIds: boolean) {
    this.#hasIds = hasIds;
  }

  add(item: HistoryItem): void {
    switch (item.type) {
      case "message":
        return this.#push(item.role === "assistant" ? "model" : "user", contentParts(item.content));
      case "function_call":
      case "custom_tool_call":
        return this.#addCall(item);
      case "function_call_output":
      case "custom_tool_call_output": {
        const { call_id: id, output } = item;
        const answer = {
          ...(this.#hasIds && { id }),
          name: this.#callNames.get(id),
          response: { output: textOf(output) },
        };
        this.#push("user", [{ functionResponse: answer }]);
        if (typeof output !== "string")
          this.#images.push(...contentParts(output.filter(({ type }) => type === "input_image")));
        return;
      }
      default:
    }
  }

  end(): void {
    this.#flushImages();
    if (this.contents.at(-1)?.role !== "user") this.#push("user", [{ text: "Go on." }]);
  }

  #addCall(call: ToolCall): void {
    const { call_id: id, name } = call;
    const last = this.contents.at(-1);
    const isFirst = last?.role !== "model" || !last.parts.some((part) => part.functionCall);
    const args = JSON.parse(replayArguments(call)) as Record<string, unknown>;
    const thoughtSignature = signatureOf(call) ?? (isFirst && this.#hasIds ? UNSIGNED : undefined);
    this.#callNames.set(id, name);
    this.#push("model", [{ functionCall: { ...(this.#hasIds && { id }), name, args }, thoughtSignature }]);
  }

  #flushImages(): void {
    if (this.#images.length === 0) return;
    this.contents.push({
      role: "user",
      parts: [{ text: "The images from the tool results above:" }, ...this.#images.splice(0)],
    });
  }

  #push(role: "user" | "model", parts: Part[]): void {
    if (parts.length === 0) return;
    const areResults = (some: Part[]): boolean => some[0]?.functionResponse !== undefined;
    if (!areResults(parts)) this.#flushImages();
    if (role === "model" && this.contents.length === 0) this.end();
    const last = this.contents.at(-1);
    if (last?.role === role && areResults(last.parts) === areResults(parts)) last.parts.push(...parts);
    else this.contents.push({ role, parts });
  }
}

function thinkingConfig(request: ModelRequest, quirks: Quirks): ThinkingConfig | undefined {
  if (!request.model.includes("gemini")) return undefined;
  const effort = effortToSend(request, quirks);
  if (effort === undefined) return { includeThoughts: true };
  if (!isSecondGeneration(request.model))
    return { includeThoughts: true, thinkingLevel: effort.toUpperCase() as ThinkingLevel };
  return { includeThoughts: effort !== "none", thinkingBudget: THINKING_BUDGETS[effort] ?? LARGEST_BUDGET };
}

export function geminiParameters(
  original: ModelRequest,
  providerId: string,
  quirks: Quirks,
): GenerateContentParameters {
  const { model, tuning = {} } = original;
  const legal = repaired(original, providerId, ID_RULES.plain);
  const refusesSchema = quirks.has("schemaInPrompt") || (isSecondGeneration(model) && legal.tools.length > 0);
  const request = refusesSchema ? withSchemaInPrompt(legal) : legal;
  const { leading, rest } = splitLeading(request.input);
  const system = [request.instructions, ...leading.map(({ content }) => textOf(content))].filter(
    (text) => text.trim() !== "",
  );
  const list = new ContentList(!isSecondGeneration(model));
  for (const item of rest) list.add(item);
  list.end();
  const functionDeclarations = request.tools.map(({ name, description, parameters }) => ({
    name,
    description,
    parametersJsonSchema: parameters,
  }));
  return {
    model,
    contents: list.contents,
    config: {
      ...(system.length > 0 && { systemInstruction: system.join("\n\n") }),
      ...(functionDeclarations.length > 0 && { tools: [{ functionDeclarations }] }),
      ...(request.outputSchema && { responseMimeType: "application/json", responseJsonSchema: request.outputSchema }),
      thinkingConfig: thinkingConfig(request, quirks),
      maxOutputTokens: tuning.maxOutputTokens,
      temperature: tuning.temperature,
      topP: tuning.topP,
    },
  };
}
