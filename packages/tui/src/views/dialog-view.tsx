import { plainText } from "@codex/ui-model/terminal";
import type { ReactNode } from "react";
import type { Dialog } from "../dialogs/dialog.ts";
import { Select } from "../dialogs/select.ts";
import { TextPrompt } from "../dialogs/text-prompt.ts";
import { oneLine, wrap } from "../text/layout.ts";
import { insidePanel, panel } from "../text/panel.ts";
import { choiceLines } from "./choice-list.tsx";
import { editorLines } from "./editor-lines.ts";
import { Lines } from "./lines.tsx";
import { useViewport, type Viewport } from "./viewport.ts";

/** The gap above, the borders, the hint, two blank rows inside, and the row that the painter leaves free. */
const FRAME_ROWS = 7;

function titleLines(title: string, { theme, width }: Viewport): string[] {
  return wrap(theme.bold(plainText(title)), width);
}

function selectLines(select: Select<unknown>, viewport: Viewport): string[] {
  const { theme, rows } = viewport;
  const { options, query, choices, selected } = select;
  const entries = (choices ?? []).map(({ label, detail, isCurrent, key }, index) => ({
    label: isCurrent ? `${label} (current)` : label,
    detail,
    ...(!query && { number: select.numberOf(index), shortcut: key }),
  }));
  const title = titleLines(options.title, viewport);
  if (options.isWaiting) return title;
  const maxRows = Math.max(rows < 16 ? 2 : 4, Math.min(10, rows - 14));
  const list = choiceLines({ entries, selected, maxRows }, viewport);
  const choice = choices?.[selected];
  const preview = choice && options.preview && rows >= 20 ? options.preview(choice.value, viewport) : [];
  const room = rows - FRAME_ROWS - title.length - list.length;
  const body = options.body?.(viewport, room) ?? [];
  return [
    ...title,
    ...body,
    ...(query ? editorLines({ editor: query, maxRows: 1, placeholder: "type to search" }, viewport) : []),
    "",
    ...(entries.length > 0 ? list : [theme.dim(choices ? "  Nothing found" : "  Looking…")]),
    ...(preview.length > 0 ? ["", ...preview.slice(0, Math.max(0, room - body.length))] : []),
  ];
}

function promptLines(prompt: TextPrompt, viewport: Viewport): string[] {
  const { options, editor } = prompt;
  prompt.width = viewport.width;
  const shown = options.secret ? { text: "*".repeat(editor.text.length), cursor: editor.cursor } : editor;
  const maxRows = options.isMultiline ? Math.max(2, viewport.rows - FRAME_ROWS - 2) : 4;
  return [
    ...titleLines(options.title, viewport),
    ...(options.note ? wrap(plainText(options.note), viewport.width) : []),
    ...editorLines({ editor: shown, maxRows, placeholder: options.suggestion }, viewport),
  ];
}

export function DialogView({ dialog }: { dialog: Dialog }): ReactNode {
  const viewport = useViewport();
  const { theme, width } = viewport;
  const framed = (lines: string[], hint: string, border = theme.accent): ReactNode => (
    <Lines lines={["", ...panel(lines, viewport, border), theme.dim(`  ${oneLine(hint, width - 3)}`)]} />
  );
  if (dialog instanceof TextPrompt)
    return framed(promptLines(dialog, insidePanel(viewport)), dialog.options.hint ?? "enter accepts · esc goes back");
  if (!(dialog instanceof Select)) return null;
  const { dismissal = "goes back", isApproval, isWaiting } = dialog.options;
  const lines = selectLines(dialog as Select<unknown>, insidePanel(viewport));
  return framed(
    lines,
    `${isWaiting ? "" : "enter picks · "}esc ${dismissal}`,
    isApproval ? theme.warning : theme.accent,
  );
}
