import type { NotificationParams } from "@codex/protocol";
import type { Cell } from "../cell.ts";
import { actionCell } from "./notice.ts";
import { resultLines } from "./tool-call.ts";

export function monitorEventCell({ description, lines, ending }: NotificationParams<"monitor/event">): Cell {
  const title = actionCell("Monitor", description);
  const text = [...lines, ending ?? ""].join("\n");
  return (renderContext, whole) => [...title(renderContext, whole), ...resultLines(text, renderContext, whole)];
}
