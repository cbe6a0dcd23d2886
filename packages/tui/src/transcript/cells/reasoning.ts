import { markdownLines } from "../../text/markdown.ts";
import { THEMES } from "../../text/theme.ts";
import { type Cell, fold } from "../cell.ts";

export function reasoningCell(text: string): Cell {
  return (look, whole) => {
    const lines = markdownLines(look.plain ? `Thinking: ${text}` : text, { ...look, theme: THEMES.none }).filter(
      Boolean,
    );
    return (whole ? lines : fold(lines, 4, 0, look)).map((line) => look.theme.dim(look.theme.italic(line)));
  };
}
