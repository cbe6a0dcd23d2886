import { plainText } from "@codex/app-server-client";
import { type ItemOf, mcpCallText, mcpCallTitle } from "@codex/protocol";
import { hangWrapped, oneLine } from "../../text/layout.ts";
import { type Cell, fold } from "../cell.ts";
import { deedCell } from "./notice.ts";

const HEAD_LINES = 3;
const TAIL_LINES = 1;

export function mcpCallCell(item: ItemOf<"mcpToolCall">): Cell {
  const title = deedCell("Called", mcpCallTitle(item), item.status === "completed" ? "good" : "bad");
  return (look, whole) => {
    const { theme, width } = look;
    const text = plainText(mcpCallText(item)).trim();
    const lines = text === "" ? [] : text.split("\n");
    const output = whole
      ? lines.flatMap((line) => hangWrapped("  ", theme.dim(line), width))
      : fold(
          lines.map((line) => `  ${theme.dim(oneLine(line, width - 2))}`),
          HEAD_LINES,
          TAIL_LINES,
          look,
        );
    return [...title(look, whole), ...output];
  };
}
