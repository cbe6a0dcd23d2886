// The agent's actions as ACP tool calls.
import { type DiffLine, diffLines, fenced, titleLine } from "@codex/ui-model";
import type { ToolCall, ToolCallContent, ToolKind } from "@agentclientprotocol/sdk";
import { type FileUpdateChange, type ItemOf, mcpCallText, type ThreadItem } from "@codex/protocol";

type Details = Omit<ToolCall, "toolCallId" | "title">;

const COMMAND_KINDS = { read: "read", listFiles: "search", search: "search", unknown: "execute" } as const;

/** A hunk's text before or after the change. */
function sideOf(hunk: DiffLine[], omitted: DiffLine["kind"]): string {
  return hunk.flatMap(({ kind, text }) => (kind === omitted ? [] : `${text}\n`)).join("");
}

/** ACP wants the text before and after. An edit gives them hunk by hunk, since that is what the thread keeps. */
function diffsOf({ path, kind, diff }: FileUpdateChange): ToolCallContent[] {
  if (kind.type === "add") return [{ type: "diff", path, oldText: null, newText: diff }];
  if (kind.type === "delete") return [{ type: "diff", path, oldText: diff, newText: "" }];
  const hunks: DiffLine[][] = [];
  for (const line of diffLines({ kind, diff })) {
    if (line.kind === "gap") hunks.push([]);
    else hunks.at(-1)?.push(line);
  }
  return hunks.map((hunk) => ({
    type: "diff",
    path: kind.move_path ?? path,
    oldText: sideOf(hunk, "add"),
    newText: sideOf(hunk, "remove"),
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
  const title = titleLine(item);
  if (title === null) return null;
  const outcome = "status" in item && item.status !== "completed" ? "failed" : "completed";
  return { toolCallId: item.id, title, status: hasEnded ? outcome : "in_progress", ...detailsOf(item) };
}
