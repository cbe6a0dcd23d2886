import type { Editor } from "../composer/editor.ts";
import { right } from "../composer/motions.ts";
import { EDITOR_MARGIN, type Row, rowsAround, TAB } from "../composer/rows.ts";
import { CARET } from "../terminal/painter.ts";
import { hang, oneLine } from "../text/layout.ts";
import type { RenderContext } from "../text/theme.ts";
import { windowAround } from "./choice-list.tsx";

interface Props {
  editor: Pick<Editor, "text" | "cursor">;
  maxRows: number;
  placeholder?: string;
}

function withCaret(text: string, cursor: number, { start, end }: Row): string {
  const after = Math.min(right(text, cursor), end);
  return (
    text.slice(start, cursor) + CARET.open + (text.slice(cursor, after) || " ") + CARET.close + text.slice(after, end)
  );
}

/** An editor's rows around its cursor, which is the terminal's real one so that input methods open in the right place. */
export function editorLines(
  { editor: { text, cursor }, maxRows, placeholder = "" }: Props,
  { theme, width, plain }: RenderContext,
): string[] {
  const { rows, index } = rowsAround(text, cursor, width - EDITOR_MARGIN);
  const first = windowAround(index, rows.length, maxRows);
  const shown = rows
    .slice(first, first + maxRows)
    .map((row, offset) => (first + offset === index ? withCaret(text, cursor, row) : text.slice(row.start, row.end)));
  const hint = oneLine(placeholder, width - EDITOR_MARGIN);
  const content =
    text === ""
      ? theme.dim(withCaret(hint, 0, { start: 0, end: hint.length }))
      : shown.join("\n").replaceAll("\t", TAB);
  return hang(`${theme.bold(theme.accent(plain ? ">" : "›"))} `, content.split("\n"));
}
