import { type ItemOf, mcpCallText, mcpCallTitle } from "@codex/protocol";
import type { Cell } from "../cell.ts";
import { deedCell } from "./notice.ts";
import { resultLines } from "./tool-call.ts";

export function mcpCallCell(item: ItemOf<"mcpToolCall">): Cell {
  const title = deedCell("Called", mcpCallTitle(item), item.status === "completed" ? "good" : "bad");
  return (look, whole) => [...title(look, whole), ...resultLines(mcpCallText(item), look, whole)];
}
