import { Box, Text } from "ink";
import type { ReactNode } from "react";
import { COMPOSER_MARGIN } from "../composer/composer.ts";
import type { Editor } from "../composer/editor.ts";
import { right } from "../composer/motions.ts";
import { type Row, rowsAround, TAB } from "../composer/rows.ts";
import { CARET } from "../terminal/painter.ts";
import { oneLine } from "../text/layout.ts";
import { windowAround } from "./choice-list.tsx";
import { useViewport } from "./viewport.ts";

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
export function EditorView({ editor: { text, cursor }, maxRows, placeholder = "" }: Props): ReactNode {
  const { theme, width, plain } = useViewport();
  const { rows, index } = rowsAround(text, cursor, width - COMPOSER_MARGIN);
  const first = windowAround(index, rows.length, maxRows);
  const shown = rows
    .slice(first, first + maxRows)
    .map((row, offset) => (first + offset === index ? withCaret(text, cursor, row) : text.slice(row.start, row.end)));
  const hint = oneLine(placeholder, width - COMPOSER_MARGIN);
  const content =
    text === ""
      ? theme.dim(withCaret(hint, 0, { start: 0, end: hint.length }))
      : shown.join("\n").replaceAll("\t", TAB);
  return (
    <Box>
      <Box width={2} flexShrink={0}>
        <Text>{theme.bold(theme.accent(plain ? ">" : "›"))}</Text>
      </Box>
      <Text>{content}</Text>
    </Box>
  );
}
