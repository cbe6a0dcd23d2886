import { agentReports, goalPromptTitle, hasFailed, itemTitle } from "@codex/ui-model";
import type { ThreadItem } from "@codex/protocol";
import { shortPath } from "../text/layout.ts";
import { asStep, type Cell } from "./cell.ts";
import { agentReportsCell } from "./cells/agents.ts";
import { commandCell } from "./cells/command.ts";
import { fileChangeCell } from "./cells/file-change.ts";
import { messageCell } from "./cells/message.ts";
import { actionCell } from "./cells/notice.ts";
import { reasoningCell } from "./cells/reasoning.ts";
import { reviewCell } from "./cells/review.ts";
import { toolCallCell } from "./cells/tool-call.ts";
import { userMessageCell } from "./cells/user-message.ts";

export type ReasoningShown = "none" | "summary" | "raw";

/** Null for an item with nothing to show. */
export function itemCell(item: ThreadItem, reasoning: ReasoningShown): Cell | null {
  const reports = item.type === "collabAgentToolCall" ? agentReports(item) : [];
  if (reports.length > 0) return agentReportsCell(reports);
  switch (item.type) {
    case "userMessage": {
      if (!item.origin) return userMessageCell(item.content);
      const { verb, object } = goalPromptTitle(item);
      return actionCell(verb, object);
    }
    case "agentMessage":
    case "plan":
      return item.text.trim() === "" ? null : messageCell(item);
    case "reasoning": {
      const text = [...item.summary, ...(reasoning === "raw" ? item.content : [])].join("\n\n").trim();
      return reasoning === "none" || text === "" ? null : reasoningCell(text);
    }
    case "commandExecution":
      return commandCell(item);
    case "fileChange":
      return fileChangeCell(item);
    case "mcpToolCall":
    case "dynamicToolCall":
      return toolCallCell(item);
    case "exitedReviewMode":
      // A review with no findings is only the message that follows.
      return item.output?.findings.length ? reviewCell(item.output) : null;
    default:
      return asStep((renderContext, whole) => {
        const { verb, object } = itemTitle(item, (path) => shortPath(path, renderContext.cwd));
        return actionCell(verb, object, hasFailed(item) ? "bad" : "good")(renderContext, whole);
      });
  }
}
