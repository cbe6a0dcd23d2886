// What a real provider refuses. The scripted model refuses it too, so that no test passes on a request that would fail.
import type { IncomingHttpHeaders } from "node:http";
import { imageSize } from "image-size";
import { isJson, type Json } from "../json.ts";

export interface Sent {
  /** On a WebSocket, its input includes what the request continues. */
  body: Json;
  model: string;
  headers: IncomingHttpHeaders;
}

export interface Rule {
  /** Where the rule is written down. */
  source: string;
  /** The providers that have it. Unset, every server of the wire does. */
  at?: string[];
  /** Why the request is refused, or nothing. */
  check(sent: Sent): string | false | undefined;
}

export const SOURCES = {
  anthropicSdk: "The types and comments of @anthropic-ai/sdk 1.25.0",
  anthropicTools: "platform.claude.com/docs/en/agents-and-tools/tool-use/implement-tool-use",
  openaiSdk: "The types and comments of openai 6",
  openaiTools: "platform.openai.com/docs/guides/function-calling",
  pi: "The provider settings and model data of @earendil-works/pi-ai 1.11.0",
};

/** Every value in a JSON value, at any depth, with itself. */
export function valuesIn(value: unknown): unknown[] {
  const inner = typeof value === "object" && value !== null ? Object.values(value) : [];
  return [value, ...inner.flatMap(valuesIn)];
}

export function hasKey(value: unknown, ...keys: string[]): boolean {
  return valuesIn(value).some((each) => isJson(each) && keys.some((key) => key in each));
}

export function unknownField(value: Json, known: string[]): string | undefined {
  return Object.keys(value).find((key) => !known.includes(key));
}

export function repeated(values: unknown[]): unknown {
  const seen = new Set<unknown>();
  return values.find((value) => seen.size === seen.add(value).size);
}

export function longestSide(base64: string): number {
  const { width, height } = imageSize(Buffer.from(base64, "base64"));
  return Math.max(width, height);
}

export const wholeCharacters: Rule = {
  source: "github.com/anthropics/claude-code/issues/56064",
  // JSON.stringify writes such an escape only for half of a pair.
  check: ({ body }) =>
    /(?<!\\)(\\\\)*\\ud[89a-f]/.test(JSON.stringify(body)) &&
    "The request body is not valid JSON: no low surrogate in string",
};

/** OpenAI's rules for the parameters of a function. */
export function schemaFault(schema: unknown): string | false {
  if (!isJson(schema) || schema.type !== "object" || !isJson(schema.properties))
    return "object schema missing properties";
  if (["oneOf", "anyOf", "allOf", "enum", "not"].some((key) => key in schema))
    return "schema must not have 'oneOf'/'anyOf'/'allOf'/'enum'/'not' at the top level";
  return (
    valuesIn(schema).some((each) => isJson(each) && each.type === "array" && !each.items) &&
    "array schema missing items"
  );
}
