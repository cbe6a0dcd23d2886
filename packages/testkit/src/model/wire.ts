// The contract between the script and a wire format. To add a format, implement `Wire` and list it in server.ts.
import type { CallStep, ErrorStep, SayStep, Usage } from "./steps.ts";

export type Json = Record<string, unknown>;

/** What a request says, whatever its format. On a WebSocket this includes what the request continues. */
export interface RequestView {
  /** The text of every tool result in the conversation, oldest first. */
  toolResults: string[];
  /** The tools on offer. A hosted tool is named by its type. */
  toolNames: string[];
  /** The instructions and all of the conversation: messages, calls and results. */
  text: string;
}

/** Turns the steps of one reply into events. */
export interface ReplyWriter {
  begin(): void;
  say(step: SayStep): void;
  think(text: string): void;
  call(step: CallStep, callId: string): void;
  search(query: string): void;
  complete(usage: Usage): void;
}

export type Send = (event: object | string) => void;

export interface Exchange {
  view: RequestView;
  /** `replyId` is unique to the server, and so makes item ids unique. */
  writer(send: Send, replyId: string): ReplyWriter;
}

export interface Wire {
  /** How the path of its requests ends. */
  path: string;
  read(body: Json): Exchange;
  errorBody(step: ErrorStep): Json;
  errorEvent(step: ErrorStep): Json;
}

export function isJson(value: unknown): value is Json {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function objectsIn(list: unknown): Json[] {
  return Array.isArray(list) ? list.filter(isJson) : [];
}

/** The text of a string, or of a list of parts that have `text`. */
export function textIn(content: unknown): string {
  if (typeof content === "string") return content;
  return joinTexts(objectsIn(content).map((part) => part.text));
}

export function joinTexts(values: unknown[]): string {
  return values.filter((value) => typeof value === "string" && value !== "").join("\n");
}
