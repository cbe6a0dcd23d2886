// The contract between the script and a wire format. To add a format, implement `Wire` and list it in server.ts.
import type { Json } from "./json.ts";
import type { Rule } from "./rules/rule.ts";
import type { CallStep, ErrorStep, SayStep, Usage } from "./steps.ts";

/** What a request says, whatever its format. On a WebSocket this includes what the request continues. */
export interface RequestView {
  /** The text of every tool result in the conversation, oldest first. */
  toolResults: string[];
  /** The tools on offer, with those that the conversation defines. A hosted tool is named by its type. */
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
  /** With all of its input, also on a WebSocket. */
  body: Json;
  /** `replyId` is unique to the server, and so makes item ids unique. */
  writer(send: Send, replyId: string): ReplyWriter;
}

export interface Wire {
  path: RegExp;
  rules: Rule[];
  read(body: Json): Exchange;
  errorBody(step: ErrorStep): Json;
  errorEvent(step: ErrorStep): Json;
}
