// Items as `--json` spells them.
import { type ActionStatus, type ThreadItem, toSnakeCase } from "@codex/protocol";

export type JsonItem = { type: string } & Record<string, unknown>;

function patchStatus(status: ActionStatus): string {
  return status === "declined" ? "failed" : toSnakeCase(status);
}

/** Null for an item that has no event, such as a message with no text yet. */
export function jsonItem(item: ThreadItem): JsonItem | null {
  switch (item.type) {
    case "agentMessage":
      return item.text === "" ? null : { type: "agent_message", text: item.text };
    case "reasoning": {
      const text = (item.summary.length > 0 ? item.summary : item.content).join("\n");
      return text.trim() === "" ? null : { type: "reasoning", text };
    }
    case "commandExecution":
      return {
        type: "command_execution",
        command: item.command,
        aggregated_output: item.aggregatedOutput ?? "",
        exit_code: item.exitCode,
        status: toSnakeCase(item.status),
      };
    case "fileChange": {
      const changes = item.changes.map(({ path, kind }) => ({ path, kind: kind.type }));
      return { type: "file_change", changes, status: patchStatus(item.status) };
    }
    case "mcpToolCall": {
      const { server, tool, error } = item;
      const result = item.result && { content: item.result.content, structured_content: item.result.structuredContent };
      const status = toSnakeCase(item.status);
      return { type: "mcp_tool_call", server, tool, arguments: item.arguments, result, error, status };
    }
    case "webSearch":
      return {
        type: "web_search",
        call_id: item.id,
        query: item.query,
        action: { ...item.action, type: toSnakeCase(item.action?.type ?? "other") },
      };
    case "dynamicToolCall": {
      const output =
        item.contentItems?.flatMap((part) => (part.type === "inputText" ? part.text : [])).join("\n") ?? "";
      return {
        type: "tool_call",
        tool: item.tool,
        arguments: item.arguments,
        output,
        status: toSnakeCase(item.status),
      };
    }
    case "collabAgentToolCall": {
      const states = Object.entries(item.agentsStates).map(([id, { status, message }]) => [
        id,
        { status: toSnakeCase(status), message },
      ]);
      return {
        type: "collab_tool_call",
        tool: toSnakeCase(item.tool),
        sender_thread_id: item.senderThreadId,
        receiver_thread_ids: item.receiverThreadIds,
        prompt: item.prompt,
        agents_states: Object.fromEntries(states),
        status: toSnakeCase(item.status),
      };
    }
    default:
      return null;
  }
}
