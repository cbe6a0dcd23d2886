// The app-server's notifications as the events of `codex proto`.
import {
  type FileUpdateChange,
  finalMessage,
  type ItemOf,
  type Notification,
  type ThreadItem,
  type TokenUsage,
  type Turn,
} from "@codex/protocol";
import type { Approval } from "../approvals.ts";
import { warningIn } from "../bridge.ts";

export interface EventMessage {
  type: string;
  [field: string]: unknown;
}

function commandFields({ id, command, cwd }: ItemOf<"commandExecution">): object {
  // The field is an argument list, and the item has a command line.
  return { call_id: id, command: ["sh", "-c", command], cwd };
}

function change({ kind, diff }: FileUpdateChange): object {
  return kind.type === "update" ? { ...kind, unified_diff: diff } : { ...kind, content: diff };
}

function patchFields({ id, changes }: ItemOf<"fileChange">): object {
  return { call_id: id, changes: Object.fromEntries(changes.map((each) => [each.path, change(each)])) };
}

function mcpFields(item: ItemOf<"mcpToolCall">): object {
  return { call_id: item.id, invocation: { server: item.server, tool: item.tool, arguments: item.arguments } };
}

export function approvalEvent({ item, reason }: Approval): EventMessage {
  return item.type === "commandExecution"
    ? { type: "exec_approval_request", ...commandFields(item), reason }
    : { type: "apply_patch_approval_request", ...patchFields(item), reason };
}

function itemBegan(item: ThreadItem): EventMessage[] {
  if (item.type === "mcpToolCall") return [{ type: "mcp_tool_call_begin", ...mcpFields(item) }];
  if (item.type === "commandExecution") return [{ type: "exec_command_begin", ...commandFields(item) }];
  return item.type === "fileChange" ? [{ type: "patch_apply_begin", ...patchFields(item) }] : [];
}

function itemEnded(item: ThreadItem): EventMessage[] {
  if (item.type === "agentMessage") return [{ type: "agent_message", message: item.text }];
  if (item.type === "reasoning") return item.summary.map((text) => ({ type: "agent_reasoning", text }));
  if (item.type === "fileChange") {
    return [{ type: "patch_apply_end", call_id: item.id, success: item.status === "completed", status: item.status }];
  }
  if (item.type === "mcpToolCall") {
    const result = item.result
      ? { Ok: { ...item.result, isError: item.status === "failed" } }
      : { Err: item.error?.message };
    return [{ type: "mcp_tool_call_end", ...mcpFields(item), result }];
  }
  if (item.type !== "commandExecution") return [];
  const output = item.aggregatedOutput ?? "";
  const result = { stdout: output, stderr: "", aggregated_output: output, exit_code: item.exitCode ?? -1 };
  return [{ type: "exec_command_end", call_id: item.id, ...result, status: item.status }];
}

function turnEnded({ status, error, items }: Turn): EventMessage[] {
  if (status === "interrupted") return [{ type: "turn_aborted", reason: "interrupted" }];
  const complete = { type: "task_complete", last_agent_message: finalMessage({ items }) };
  return error ? [{ type: "error", message: error.message }, complete] : [complete];
}

function tokens(usage: TokenUsage): object {
  return {
    input_tokens: usage.inputTokens,
    cached_input_tokens: usage.cachedInputTokens,
    output_tokens: usage.outputTokens,
    reasoning_output_tokens: usage.reasoningOutputTokens,
    total_tokens: usage.totalTokens,
  };
}

export function eventsOf(notification: Notification): EventMessage[] {
  const { method, params } = notification;
  if (method === "turn/started") return [{ type: "task_started" }];
  if (method === "turn/completed") return turnEnded(params.turn);
  if (method === "item/started") return itemBegan(params.item);
  if (method === "item/completed") return itemEnded(params.item);
  if (method === "item/agentMessage/delta") return [{ type: "agent_message_delta", delta: params.delta }];
  if (method === "thread/tokenUsage/updated") {
    const { total, last, modelContextWindow } = params.tokenUsage;
    const usage = { total_token_usage: tokens(total), last_token_usage: tokens(last) };
    return [{ type: "token_count", info: { ...usage, model_context_window: modelContextWindow } }];
  }
  const message = warningIn(notification);
  return message === null ? [] : [{ type: "warning", message }];
}
