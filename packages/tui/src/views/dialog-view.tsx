import { plainText } from "@codex/ui-model/terminal";
import { Box, Text } from "ink";
import type { ReactNode } from "react";
import type { Dialog } from "../dialogs/dialog.ts";
import { Select } from "../dialogs/select.ts";
import { TextPrompt } from "../dialogs/text-prompt.ts";
import { oneLine, wrap } from "../text/layout.ts";
import type { RenderContext } from "../text/theme.ts";
import { ChoiceList } from "./choice-list.tsx";
import { EditorView } from "./editor-view.tsx";
import { Lines } from "./lines.tsx";

function Frame({
  title,
  hint,
  renderContext,
  children,
}: {
  title: string;
  hint: string;
  renderContext: RenderContext;
  children: ReactNode;
}): ReactNode {
  const { theme, width } = renderContext;
  return (
    <Box flexDirection="column" marginTop={1}>
      <Lines lines={wrap(theme.bold(plainText(title)), width)} width={width} />
      {children}
      <Box marginTop={1}>
        <Text>{theme.dim(oneLine(hint, width - 1))}</Text>
      </Box>
    </Box>
  );
}

function SelectView({
  select,
  renderContext,
  rows,
}: {
  select: Select<unknown>;
  renderContext: RenderContext;
  rows: number;
}): ReactNode {
  const { options, query, choices, selected } = select;
  const entries = (choices ?? []).map(({ label, detail, isCurrent }, index) => ({
    label: isCurrent ? `${label} (current)` : label,
    detail,
    shortcut: select.keyOf(index),
  }));
  const choice = choices?.[selected];
  const preview = choice && options.preview && rows >= 20 ? options.preview(choice.value, renderContext) : [];
  return (
    <Frame
      title={options.title}
      hint={`enter picks · esc ${options.dismissal ?? "goes back"}`}
      renderContext={renderContext}
    >
      {options.body && <Lines lines={["", ...options.body(renderContext)]} width={renderContext.width} />}
      {query && <EditorView editor={query} renderContext={renderContext} maxRows={1} placeholder="type to search" />}
      <Box marginTop={1} flexDirection="column">
        <ChoiceList
          entries={entries}
          selected={selected}
          maxRows={Math.max(4, Math.min(10, rows - 14))}
          renderContext={renderContext}
        />
        {entries.length === 0 && <Text>{renderContext.theme.dim(choices ? "  Nothing found" : "  Looking…")}</Text>}
      </Box>
      {preview.length > 0 && <Lines lines={["", ...preview]} width={renderContext.width} />}
    </Frame>
  );
}

function TextPromptView({
  prompt: { options, editor },
  renderContext,
}: {
  prompt: TextPrompt;
  renderContext: RenderContext;
}): ReactNode {
  const shown = options.secret ? { text: "*".repeat(editor.text.length), cursor: editor.cursor } : editor;
  return (
    <Frame title={options.title} hint="enter accepts · esc goes back" renderContext={renderContext}>
      <EditorView editor={shown} renderContext={renderContext} maxRows={4} />
    </Frame>
  );
}

export function DialogView({
  dialog,
  renderContext,
  rows,
}: {
  dialog: Dialog;
  renderContext: RenderContext;
  rows: number;
}): ReactNode {
  if (dialog instanceof TextPrompt) return <TextPromptView prompt={dialog} renderContext={renderContext} />;
  return dialog instanceof Select ? (
    <SelectView select={dialog as Select<unknown>} renderContext={renderContext} rows={rows} />
  ) : null;
}
