// For tests that use a `ModelConnection` directly.
import type { ModelConnection, ModelError, ModelEvent, ModelRequest } from "@codex/models";
import { type HistoryItem, textMessage, textOf, type ToolSpec } from "@codex/protocol";
import { onTestFinished } from "vitest";

export const user = (text: string): HistoryItem => textMessage("user", text);

export function tool(name: string, extra: Partial<ToolSpec> = {}): ToolSpec {
  return { name, description: `The ${name} tool.`, parameters: { type: "object", properties: {} }, ...extra };
}

export function result(call: { type: string; call_id: string }, output: unknown): object {
  return { type: `${call.type}_output`, call_id: call.call_id, output };
}

export function modelRequest(changes: Partial<ModelRequest> = {}): ModelRequest {
  return { model: "m", instructions: "Be brief.", input: [user("hi")], tools: [], cacheKey: "thread", ...changes };
}

/** A stream's events, and the views of them that tests ask about. */
export interface CollectedReply {
  events: ModelEvent[];
  items: HistoryItem[];
  last: ModelEvent | undefined;
  error: ModelError | undefined;
  calls: HistoryItem[];
  messages: string[];
  streamed: string;
  notices: string[];
  progress: ModelEvent[];
}

type OnEvent = (event: ModelEvent) => void;

export async function collect(stream: AsyncIterable<ModelEvent>, onEvent?: OnEvent): Promise<CollectedReply> {
  const events: ModelEvent[] = [];
  for await (const event of stream) {
    events.push(event);
    onEvent?.(event);
  }
  const items = events.flatMap((event) => (event.type === "item" ? event.item : []));
  const last = events.at(-1);
  return {
    events,
    items,
    last,
    error: last?.type === "failed" ? last.error : undefined,
    calls: items.filter((item) => item.type.endsWith("_call")),
    messages: items.flatMap((item) => (item.type === "message" ? textOf(item.content) : [])),
    streamed: events.map((event) => (event.type === "textDelta" ? event.delta : "")).join(""),
    notices: events.flatMap((event) => (event.type === "notice" ? event.message : [])),
    progress: events.filter((event) => event.type === "progress"),
  };
}

type Ask = (changes?: Partial<ModelRequest>, signal?: AbortSignal, onEvent?: OnEvent) => Promise<CollectedReply>;

/** Returns a function that makes one request over `connection`, which is closed when the test ends. */
export function asker(connection: ModelConnection): Ask {
  onTestFinished(() => connection.close());
  return (changes, signal = new AbortController().signal, onEvent) =>
    collect(connection.stream(modelRequest(changes), signal), onEvent);
}
