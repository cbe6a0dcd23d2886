import type { SearchConfig } from "@codex/config";
import type { HistoryItem, TokenUsage, ToolSpec } from "@codex/protocol";
import type { ModelFacts } from "./catalog/format.ts";
import type { ModelError } from "./model-error.ts";

export interface Tuning {
  maxOutputTokens?: number;
  temperature?: number;
  topP?: number;
  /** Laid over the request's body. */
  extraParams?: Record<string, unknown>;
}

/** `cached` never reaches the live web, and `indexed` only those pages that the provider's index has. */
export type SearchMode = "cached" | "indexed" | "live";

export interface ModelRequest {
  model: string;
  /** The base instructions. Empty sends none. */
  instructions: string;
  input: readonly HistoryItem[];
  tools: readonly ToolSpec[];
  /** Stays the same for a thread, so that the provider's prefix cache is hit. */
  cacheKey: string;
  /** The provider's own search tool. */
  webSearch?: SearchConfig & { mode: SearchMode };
  reasoning?: { effort?: string; summary?: string };
  verbosity?: string;
  serviceTier?: string;
  /** A JSON Schema that the final message must follow. */
  outputSchema?: Record<string, unknown>;
  /** The window that the caller keeps to, and the part of it that is free for the reply. Some wires must state them. */
  contextWindow?: number;
  replyTokens?: number;
  tuning?: Tuning;
}

export interface Spending {
  /** All zero if the provider reported none. */
  usage: TokenUsage;
  /** Set where the provider reported it. */
  costUsd?: number;
}

/** An item's `id` joins its deltas to the finished item. A stream's last event is `completed`, `failed` or `aborted`. */
export type ModelEvent =
  | { type: "textDelta"; id: string; delta: string }
  | { type: "reasoningDelta"; id: string; delta: string; part: "summary" | "content"; index: number }
  | { type: "item"; item: HistoryItem }
  /** Something that the user should know, such as a change of transport or of model. */
  | { type: "notice"; message: string }
  /** Slow set-up, such as a download. `total` is null where it is unknown; the last report has `done === total`. */
  | { type: "progress"; label: string; done: number; total: number | null; unit: "bytes" | "steps" }
  /** With `hasMore`, the provider wants to be asked again even if the reply calls no tool. */
  | ({ type: "completed"; hasMore?: boolean } & Spending)
  /** A reply that was refused or cut off is billed too. */
  | ({ type: "failed"; error: ModelError } & Partial<Spending>)
  | { type: "aborted" };

/** One thread's connection to a provider. It serves one request at a time. */
export interface ModelConnection {
  /** Makes one attempt, and never throws. Retries are the caller's job. */
  stream(request: ModelRequest, signal: AbortSignal): AsyncIterable<ModelEvent>;
  /** Starts what the first request would wait for. It never throws: `stream` reports any fault. */
  warm?(): void;
  /** What the server says of a model, or null. It never throws. */
  probe?(model: string): Promise<ModelFacts | null>;
  close(): void | Promise<void>;
}
