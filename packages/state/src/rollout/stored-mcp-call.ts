import { type Infer, type ItemOf, lazy } from "@codex/protocol";
import * as z from "zod";
import { StoredDuration, storeDuration } from "./spelling.ts";

type McpCall = ItemOf<"mcpToolCall">;

export const StoredMcpCall = lazy(() =>
  z.object({
    type: z.literal("McpToolCall"),
    id: z.string(),
    server: z.string(),
    tool: z.string(),
    arguments: z.unknown().optional(),
    readOnlyHint: z.boolean().nullish(),
    status: z.string(),
    result: z
      .object({
        content: z.array(z.unknown()),
        structuredContent: z.unknown().optional(),
        _meta: z.unknown().optional(),
      })
      .nullish(),
    error: z.object({ message: z.string() }).nullish(),
    duration: StoredDuration(),
  }),
);

export function storeMcpCall({ durationMs, result, error, readOnlyHint, ...call }: McpCall): object {
  return {
    ...call,
    type: "McpToolCall",
    readOnlyHint: readOnlyHint ?? undefined,
    result: result ? { ...result, isError: call.status === "failed" } : undefined,
    error: error ?? undefined,
    duration: storeDuration(durationMs),
  };
}

export function restoreMcpCall(stored: Infer<typeof StoredMcpCall>): McpCall {
  const { id, server, tool, result } = stored;
  return {
    type: "mcpToolCall",
    id,
    server,
    tool,
    status: stored.status === "completed" ? "completed" : "failed",
    arguments: stored.arguments ?? null,
    readOnlyHint: stored.readOnlyHint ?? null,
    result: result ? { structuredContent: null, _meta: null, ...result } : null,
    error: stored.error ?? null,
    durationMs: stored.duration,
  };
}
