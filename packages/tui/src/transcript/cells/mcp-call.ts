import { type ItemOf, mcpCallText, mcpCallTitle } from "@codex/protocol";
import type { Cell } from "../cell.ts";
import { actionCell } from "./notice.ts";
import { resultLines } from "./tool-call.ts";

export function mcpCallCell(item: ItemOf<"mcpToolCall">): Cell {
  const title = actionCell("Called", mcpCallTitle(item), item.status === "completed" ? "good" : "bad");
  return (renderContext, whole) => [
    ...title(renderContext, whole),
    ...resultLines(mcpCallText(item), renderContext, whole),
  ];
}
