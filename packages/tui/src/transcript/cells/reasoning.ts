import { oneLine, wrap } from "../../text/layout.ts";
import { markdownLines } from "../../text/markdown.ts";
import { unstyled } from "../../text/styled.ts";
import { NO_COLOR_THEME } from "../../text/theme.ts";
import type { Cell } from "../cell.ts";

const SHOWN_ROWS = 2;
const SHOWN_CHARACTERS = 2000;

/** Folded, it is the start of the text as one paragraph. */
export function reasoningCell(text: string): Cell {
  const cell: Cell = (renderContext, whole) => {
    const { theme, width, plain } = renderContext;
    const source = (plain ? "Thinking: " : "") + (whole ? text : text.slice(0, SHOWN_CHARACTERS));
    const bare = { ...renderContext, theme: NO_COLOR_THEME, width: whole ? width : SHOWN_CHARACTERS };
    const lines = markdownLines(source, bare).filter(Boolean);
    const paint = (line: string): string => theme.dim(theme.italic(line));
    if (whole) return lines.map(paint);
    const rows = wrap(unstyled(lines.join(" · ")), width);
    const rest = rows.slice(SHOWN_ROWS - 1).join(" ");
    return [...rows.slice(0, SHOWN_ROWS - 1), oneLine(rest, width)].filter(Boolean).map(paint);
  };
  cell.spacing = "leadIn";
  return cell;
}
