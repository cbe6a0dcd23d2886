// The agent's actions as ACP tool calls.
import { fenced } from "@codex/ui-model";
import type { ToolCall, ToolCallContent, ToolKind } from "@agentclientprotocol/sdk";
import { type FileUpdateChange, type ItemOf, mcpCallText, type ThreadItem } from "@codex/protocol";
import { itemTitle } from "../item-title.ts";

type Details = Omit<ToolCall, "toolCallId" | "title">;

const COMMAND_KINDS = { read: "read", listFiles: "search", search: "search", unknown: "execute" } as const;

/** One side of a unified hunk: its context, and the lines that have this sign. */
function sideOf(hunk: string, sign: "-" | "+"): string {
  const lines = hunk.split("\n").filter((line) => line.startsWith(" ") || line.startsWith(sign));
  return lines.map((line) => `${line.slice(1)}\n`).join("");
}

/** ACP wants the text before and after. An edit gives them hunk by hunk, since that is what the thread keeps. */
function diffsOf({ path, kind, diff }: FileUpdateChange): ToolCallContent[] {
  if (kind.type === "add") return [{ type: "diff", path, oldText: null, newText: diff }];
  if (kind.type === "delete") return [{ type: "diff", path, oldText: diff, newText: "" }];
  const [, ...hunks] = diff.split(/(?:^|\n)@@ [^\n]*\n/);
  return hunks.map((hunk) => ({
    type: "diff",
    path: kind.move_path ?? path,
    oldText: sideOf(hunk, "-"),
    newText: sideOf(hunk, "+"),
  }));
}

export function textContent(text: string): ToolCallContent {
  return { type: "content", content: { type: "text", text } };
}

function commandDetails(item: ItemOf<"commandExecution">): Details {
  const { command, cwd, commandActions, aggregatedOutput: output, exitCode } = item;
  const kinds = new Set<ToolKind>(commandActions.map(({ type }) => COMMAND_KINDS[type]));
  const [onlyKind = "execute"] = kinds.size === 1 ? kinds : [];
  return {
    kind: onlyKind,
    locations: commandActions.flatMap((action) => (action.type === "read" ? [{ path: action.path }] : [])),
    content: output ? [textContent(fenced("", output))] : [],
    rawInput: { command, cwd },
    rawOutput: exitCode === null ? undefined : { exitCode },
  };
}

function detailsOf(item: ThreadItem): Details {
  if (item.type === "commandExecution") return commandDetails(item);
  if (item.type === "fileChange") {
    const locations = item.changes.map(({ path }) => ({ path }));
    return { kind: "edit", locations, content: item.changes.flatMap(diffsOf) };
  }
  if (item.type === "mcpToolCall") {
    const output = mcpCallText(item);
    const content = output ? [textContent(fenced("", output))] : [];
    return { kind: "other", content, rawInput: item.arguments, rawOutput: item.result ?? undefined };
  }
  if (item.type === "imageView") return { kind: "read", locations: [{ path: item.path }] };
  return { kind: item.type === "webSearch" ? "fetch" : "other" };
}

/** Null for an item that is no action. */
export function toolCallOf(item: ThreadItem, hasEnded: boolean): ToolCall | null {
  const title = itemTitle(item);
  if (title === null) return null;
  const outcome = "status" in item && item.status !== "completed" ? "failed" : "completed";
  return { toolCallId: item.id, title, status: hasEnded ? outcome : "in_progress", ...detailsOf(item) };
}
