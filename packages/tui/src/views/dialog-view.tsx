import { plainText } from "@codex/app-server-client";
import { Box, Text } from "ink";
import type { ReactNode } from "react";
import type { Dialog } from "../dialogs/dialog.ts";
import { Select } from "../dialogs/select.ts";
import { TextPrompt } from "../dialogs/text-prompt.ts";
import { oneLine, wrap } from "../text/layout.ts";
import type { Look } from "../text/theme.ts";
import { ChoiceList } from "./choice-list.tsx";
import { EditorView } from "./editor-view.tsx";
import { Lines } from "./lines.tsx";

function Frame({
  title,
  hint,
  look,
  children,
}: {
  title: string;
  hint: string;
  look: Look;
  children: ReactNode;
}): ReactNode {
  const { theme, width } = look;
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

function SelectView({ select, look, rows }: { select: Select<unknown>; look: Look; rows: number }): ReactNode {
  const { options, query, choices, selected } = select;
  const entries = (choices ?? []).map(({ label, detail, isCurrent }, index) => ({
    label: isCurrent ? `${label} (current)` : label,
    detail,
    shortcut: select.keyOf(index),
  }));
  const choice = choices?.[selected];
  const preview = choice && options.preview && rows >= 20 ? options.preview(choice.value, look) : [];
  return (
    <Frame title={options.title} hint={`enter picks · esc ${options.dismissal ?? "goes back"}`} look={look}>
      {options.body && <Lines lines={["", ...options.body(look)]} width={look.width} />}
      {query && <EditorView editor={query} look={look} maxRows={1} placeholder="type to search" />}
      <Box marginTop={1} flexDirection="column">
        <ChoiceList entries={entries} selected={selected} maxRows={Math.max(4, Math.min(10, rows - 14))} look={look} />
        {entries.length === 0 && <Text>{look.theme.dim(choices ? "  Nothing found" : "  Looking…")}</Text>}
      </Box>
      {preview.length > 0 && <Lines lines={["", ...preview]} width={look.width} />}
    </Frame>
  );
}

function TextPromptView({ prompt: { options, editor }, look }: { prompt: TextPrompt; look: Look }): ReactNode {
  const shown = options.secret ? { text: "*".repeat(editor.text.length), cursor: editor.cursor } : editor;
  return (
    <Frame title={options.title} hint="enter accepts · esc goes back" look={look}>
      <EditorView editor={shown} look={look} maxRows={4} />
    </Frame>
  );
}

export function DialogView({ dialog, look, rows }: { dialog: Dialog; look: Look; rows: number }): ReactNode {
  if (dialog instanceof TextPrompt) return <TextPromptView prompt={dialog} look={look} />;
  return dialog instanceof Select ? <SelectView select={dialog as Select<unknown>} look={look} rows={rows} /> : null;
}
