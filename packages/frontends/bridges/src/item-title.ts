import type { FileUpdateChange, ThreadItem } from "@codex/protocol";

function changeTitle({ path, kind }: FileUpdateChange): string {
  if (kind.type !== "update") return `${kind.type === "add" ? "Add" : "Delete"} ${path}`;
  return kind.move_path === null ? `Edit ${path}` : `Move ${path} to ${kind.move_path}`;
}

/** A line that says what the agent is doing. Null for an item that is no action. */
export function itemTitle(item: ThreadItem): string | null {
  if (item.type === "commandExecution") return item.command;
  if (item.type === "fileChange") return item.changes.map(changeTitle).join(", ");
  if (item.type === "mcpToolCall") return `${item.server}.${item.tool}`;
  if (item.type === "webSearch") return `Search the web: ${item.query}`;
  if (item.type === "imageView") return `View ${item.path}`;
  if (item.type === "contextCompaction") return "Compact the conversation";
  return "tool" in item ? item.tool : null;
}
