import { markdownLines } from "../../text/markdown.ts";
import { THEMES } from "../../text/theme.ts";
import { type Cell, fold } from "../cell.ts";

export function reasoningCell(text: string): Cell {
  return (renderContext, whole) => {
    const lines = markdownLines(renderContext.plain ? `Thinking: ${text}` : text, {
      ...renderContext,
      theme: THEMES.none,
    }).filter(Boolean);
    return (whole ? lines : fold(lines, 4, 0, renderContext)).map((line) =>
      renderContext.theme.dim(renderContext.theme.italic(line)),
    );
  };
}
