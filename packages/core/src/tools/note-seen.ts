import type { ToolUse } from "@codex/extension";
import { type ToolResult, truncateMiddle } from "@codex/tools";
import { capBytes } from "../context/budget.ts";
import type { CallScope } from "./call-scope.ts";

/** Notes which files a finished call has shown or written. A script gets a result uncut, and at once. */
export function noteSeen(use: ToolUse, { text, edits }: ToolResult, { history, budget, isInner }: CallScope): void {
  const { seenFiles } = history;
  if (edits) seenFiles.noteEdits(edits);
  else seenFiles.noteCall(use, isInner ? text : truncateMiddle(text, capBytes(budget, "toolResult")));
  if (isInner) seenFiles.settle();
}
