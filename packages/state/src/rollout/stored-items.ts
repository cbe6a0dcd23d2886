// Thread items as the `item_completed` events of a rollout spell them.
import {
  DynamicToolContent,
  type FileUpdateChange,
  type Infer,
  lazy,
  ReviewOutput,
  ReviewTarget,
  reviewText,
  type ThreadItem,
  toSnakeCase,
  webSearchAction,
} from "@codex/protocol";
import * as z from "zod";
import { fromFileUrl, StoredDuration, StoredOrigin, StoredStatus, storeDuration, toFileUrl } from "./spelling.ts";
import { restoreAgentCall, storeAgentCall, StoredAgentCall } from "./stored-agent-call.ts";
import { restoreCommand, StoredCommand, storeCommand } from "./stored-command.ts";
import { restoreInput, storeInput } from "./stored-input.ts";
import { restoreMcpCall, StoredMcpCall, storeMcpCall } from "./stored-mcp-call.ts";

const StoredChange = lazy(() =>
  z.union([
    z.object({ type: z.enum(["add", "delete"]), content: z.string() }),
    z.object({ type: z.literal("update"), unified_diff: z.string(), move_path: z.string().nullish() }),
  ]),
);

const StoredItem = lazy(() => {
  const id = z.string();
  const texts = z.array(z.string()).catch([]);
  return z.discriminatedUnion("type", [
    z.object({
      type: z.literal("UserMessage"),
      id,
      client_id: z.string().nullish(),
      content: z.array(z.unknown()),
      origin: StoredOrigin(),
    }),
    z.object({
      type: z.literal("AgentMessage"),
      id,
      content: z.array(z.object({ text: z.string() })),
      phase: z.enum(["commentary", "final_answer"]).nullable().catch(null),
    }),
    z.object({ type: z.literal("Reasoning"), id, summary_text: texts, raw_content: texts }),
    StoredCommand(),
    StoredAgentCall(),
    StoredMcpCall(),
    z.object({
      type: z.literal("FileChange"),
      id,
      changes: z.record(z.string(), StoredChange()),
      status: StoredStatus(),
    }),
    z.object({ type: z.literal("WebSearch"), id, query: z.string(), action: z.unknown().optional() }),
    z.object({ type: z.literal("ImageView"), id, path: z.string() }),
    z.object({ type: z.literal("Plan"), id, text: z.string() }),
    z.object({
      type: z.literal("DynamicToolCall"),
      id,
      namespace: z.string().nullish(),
      tool: z.string(),
      arguments: z.unknown(),
      content_items: z.array(DynamicToolContent()).nullable().catch(null),
      success: z.boolean().nullish(),
      duration: StoredDuration(),
    }),
    z.object({
      type: z.literal("EnteredReviewMode"),
      id,
      user_facing_hint: z.string(),
      target: ReviewTarget().optional().catch(undefined),
    }),
    z.object({ type: z.literal("ExitedReviewMode"), id, review_output: ReviewOutput().nullable().catch(null) }),
    z.object({
      type: z.literal("ContextCompaction"),
      id,
      tokens: z.object({ before: z.number(), after: z.number() }).optional().catch(undefined),
    }),
  ]);
});

function storeChange({ path, kind, diff }: FileUpdateChange): [string, Infer<typeof StoredChange>] {
  return [path, kind.type === "update" ? { ...kind, unified_diff: diff } : { type: kind.type, content: diff }];
}

function restoreChange([path, stored]: [string, Infer<typeof StoredChange>]): FileUpdateChange {
  if (stored.type !== "update") return { path, kind: { type: stored.type }, diff: stored.content };
  return { path, kind: { type: "update", move_path: stored.move_path ?? null }, diff: stored.unified_diff };
}

export function storeItem(item: ThreadItem): object {
  const { id } = item;
  switch (item.type) {
    case "userMessage":
      return {
        type: "UserMessage",
        id,
        client_id: item.clientId ?? undefined,
        content: item.content.map(storeInput),
        origin: item.origin,
      };
    case "agentMessage":
      return { type: "AgentMessage", id, content: [{ type: "Text", text: item.text }], phase: item.phase ?? undefined };
    case "reasoning":
      return { type: "Reasoning", id, summary_text: item.summary, raw_content: item.content };
    case "commandExecution":
      return storeCommand(item);
    case "mcpToolCall":
      return storeMcpCall(item);
    case "collabAgentToolCall":
      return storeAgentCall(item);
    case "fileChange":
      return {
        type: "FileChange",
        id,
        changes: Object.fromEntries(item.changes.map(storeChange)),
        status: item.status,
      };
    case "webSearch": {
      const action = { ...item.action, type: toSnakeCase(item.action?.type ?? "other") };
      return { type: "WebSearch", id, query: item.query, action };
    }
    case "imageView":
      return { type: "ImageView", id, path: toFileUrl(item.path) };
    case "plan":
      return { type: "Plan", id, text: item.text };
    case "dynamicToolCall": {
      const { contentItems, durationMs, status, ...call } = item;
      const outcome = { status: toSnakeCase(status), content_items: contentItems, duration: storeDuration(durationMs) };
      return { ...call, ...outcome, type: "DynamicToolCall" };
    }
    case "enteredReviewMode":
      return { type: "EnteredReviewMode", id, target: item.target, user_facing_hint: item.review };
    case "exitedReviewMode":
      return { type: "ExitedReviewMode", id, review_output: item.output };
    case "contextCompaction":
      return { type: "ContextCompaction", id, tokens: item.tokens };
  }
}

/** Null for an item of a kind that we do not have. */
export function restoreItem(value: unknown): ThreadItem | null {
  const stored = StoredItem().safeParse(value).data;
  if (!stored) return null;
  const { id } = stored;
  switch (stored.type) {
    case "UserMessage":
      return {
        type: "userMessage",
        id,
        clientId: stored.client_id ?? null,
        content: restoreInput(stored.content),
        ...(stored.origin && { origin: stored.origin }),
      };
    case "AgentMessage":
      return { type: "agentMessage", id, text: stored.content.map((part) => part.text).join(""), phase: stored.phase };
    case "Reasoning":
      return { type: "reasoning", id, summary: stored.summary_text, content: stored.raw_content };
    case "CommandExecution":
      return restoreCommand(stored);
    case "McpToolCall":
      return restoreMcpCall(stored);
    case "CollabAgentToolCall":
      return restoreAgentCall(stored);
    case "FileChange":
      return {
        type: "fileChange",
        id,
        changes: Object.entries(stored.changes).map(restoreChange),
        status: stored.status,
      };
    case "WebSearch":
      return { type: "webSearch", id, query: stored.query, action: webSearchAction(stored.action) };
    case "ImageView":
      return { type: "imageView", id, path: fromFileUrl(stored.path) };
    case "Plan":
      return { type: "plan", id, text: stored.text };
    case "DynamicToolCall":
      return {
        type: "dynamicToolCall",
        id,
        namespace: stored.namespace ?? null,
        tool: stored.tool,
        arguments: stored.arguments,
        status: stored.success ? "completed" : "failed",
        contentItems: stored.content_items,
        success: stored.success ?? null,
        durationMs: stored.duration,
      };
    case "EnteredReviewMode":
      return { type: "enteredReviewMode", id, review: stored.user_facing_hint, target: stored.target };
    case "ExitedReviewMode":
      return { type: "exitedReviewMode", id, review: reviewText(stored.review_output), output: stored.review_output };
    case "ContextCompaction":
      return { type: "contextCompaction", id, ...(stored.tokens && { tokens: stored.tokens }) };
  }
}
