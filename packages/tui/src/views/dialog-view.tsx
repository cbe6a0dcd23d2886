import { plainText } from "@codex/ui-model/terminal";
import { Box, Text } from "ink";
import type { ReactNode } from "react";
import type { Dialog } from "../dialogs/dialog.ts";
import { Select } from "../dialogs/select.ts";
import { TextPrompt } from "../dialogs/text-prompt.ts";
import { oneLine, wrap } from "../text/layout.ts";
import { ChoiceList } from "./choice-list.tsx";
import { EditorView } from "./editor-view.tsx";
import { Lines } from "./lines.tsx";
import { useViewport } from "./viewport.ts";

function Frame({ title, hint, children }: { title: string; hint: string; children: ReactNode }): ReactNode {
  const { theme, width } = useViewport();
  return (
    <Box flexDirection="column" marginTop={1}>
      <Lines lines={wrap(theme.bold(plainText(title)), width)} />
      {children}
      <Box marginTop={1}>
        <Text>{theme.dim(oneLine(hint, width - 1))}</Text>
      </Box>
    </Box>
  );
}

function SelectView({ select }: { select: Select<unknown> }): ReactNode {
  const viewport = useViewport();
  const { theme, rows } = viewport;
  const { options, query, choices, selected } = select;
  const entries = (choices ?? []).map(({ label, detail, isCurrent }, index) => ({
    label: isCurrent ? `${label} (current)` : label,
    detail,
    shortcut: select.keyOf(index),
  }));
  const choice = choices?.[selected];
  const preview = choice && options.preview && rows >= 20 ? options.preview(choice.value, viewport) : [];
  return (
    <Frame title={options.title} hint={`enter picks · esc ${options.dismissal ?? "goes back"}`}>
      {options.body && <Lines lines={["", ...options.body(viewport)]} />}
      {query && <EditorView editor={query} maxRows={1} placeholder="type to search" />}
      <Box marginTop={1} flexDirection="column">
        <ChoiceList entries={entries} selected={selected} maxRows={Math.max(4, Math.min(10, rows - 14))} />
        {entries.length === 0 && <Text>{theme.dim(choices ? "  Nothing found" : "  Looking…")}</Text>}
      </Box>
      {preview.length > 0 && <Lines lines={["", ...preview]} />}
    </Frame>
  );
}

function TextPromptView({ prompt: { options, editor } }: { prompt: TextPrompt }): ReactNode {
  const shown = options.secret ? { text: "*".repeat(editor.text.length), cursor: editor.cursor } : editor;
  return (
    <Frame title={options.title} hint="enter accepts · esc goes back">
      <EditorView editor={shown} maxRows={4} />
    </Frame>
  );
}

export function DialogView({ dialog }: { dialog: Dialog }): ReactNode {
  if (dialog instanceof TextPrompt) return <TextPromptView prompt={dialog} />;
  return dialog instanceof Select ? <SelectView select={dialog as Select<unknown>} /> : null;
}
