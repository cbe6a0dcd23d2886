import type { NotificationParams } from "@codex/protocol";
import type { Cell } from "../cell.ts";
import { deedCell } from "./notice.ts";
import { resultLines } from "./tool-call.ts";

export function monitorEventCell({ description, lines, ending }: NotificationParams<"monitor/event">): Cell {
  const title = deedCell("Monitor", description);
  const text = [...lines, ending ?? ""].join("\n");
  return (look, whole) => [...title(look, whole), ...resultLines(text, look, whole)];
}
