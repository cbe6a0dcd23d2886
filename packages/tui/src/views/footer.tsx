import { basename } from "node:path";
import { contextLeftText, describeSandbox, markedCost, statusCounts } from "@codex/ui-model";
import { Box, Text } from "ink";
import type { ReactNode } from "react";
import stringWidth from "string-width";
import type { ChatView } from "../chat-context.ts";
import { mainKeys } from "../key-help.ts";
import { homePath, oneLine, padEnd } from "../text/layout.ts";

/** The rows of the live area that are not the footer's. */
const ROWS_ABOVE = 10;

/** The fullest list of facts that fits in `room` cells. */
function facts({ conversation: { state }, footer }: ChatView, room: number): string {
  if (!state) return "";
  const { model, effort, cwd, sandboxPolicy, mode } = state.settings;
  const name = [basename(model), effort].filter(Boolean).join(" ");
  const access = mode === "plan" ? null : describeSandbox(sandboxPolicy);
  const left = state.usage?.context && contextLeftText(state.usage.context);
  const cost = markedCost(state.usage?.costUsd, state.usage?.costBasis);
  const versions = [
    [name, homePath(cwd), footer.branch, access, left, cost],
    [name, basename(cwd), footer.branch, access, left, cost],
    [name, footer.branch, access, left, cost],
    [name, access, left],
  ].map((parts) => parts.filter(Boolean).join(" · "));
  return versions.find((version) => stringWidth(version) <= room) ?? [access, left, name].filter(Boolean).join(" · ");
}

/** What goes on out of view: other threads, and this thread's servers. Each has a row only while there is any. */
function backgroundRows({ conversation, keymap, renderContext }: ChatView): string[] {
  const { theme, width } = renderContext;
  const { state, others } = conversation;
  const row = (text: string, key: string, paint: (text: string) => string): string =>
    `  ${paint(oneLine(text, Math.max(1, width - key.length - 6)))}${theme.dim(` · ${key}`)}`;
  const statusLabels = statusCounts(others.map(({ statusLabel }) => statusLabel));
  const [asking, ...moreAsking] = others.filter(({ questions }) => questions > 0);
  const threadsKey = keymap.keyOf("list_threads");
  const servers = conversation.threads.flatMap((thread) => thread.state.running.summary ?? []);
  const rows = [];
  if (asking && moreAsking.length === 0)
    rows.push(row(`Needs your answer: ${asking.state.title ?? "another thread"}`, threadsKey, theme.warning));
  else if (statusLabels)
    rows.push(row(`Other threads: ${statusLabels}`, threadsKey, asking ? theme.warning : theme.accent));
  if (servers.length > 0)
    rows.push(row(`Running: ${servers.join(", ")}`, state?.running.summary ? "/ps" : threadsKey, theme.good));
  return rows;
}

/** The main keys, in as many columns as fit. */
function keyRows({ keymap, renderContext: { theme, width }, terminal }: ChatView): string[] {
  const entries = mainKeys(keymap);
  const cellWidth = Math.max(...entries.map(([key, effect]) => key.length + effect.length)) + 3;
  const columns = Math.max(1, Math.floor((width - 2) / cellWidth));
  const cells = entries.map(([key, effect]) => padEnd(`${theme.accent(key)} ${theme.dim(effect)}`, cellWidth));
  const rowCount = Math.min(Math.ceil(cells.length / columns), Math.max(1, terminal.rows - ROWS_ABOVE));
  return Array.from({ length: rowCount }, (_, row) =>
    `  ${cells.slice(row * columns, (row + 1) * columns).join("")}`.trimEnd(),
  );
}

function typingHint({ conversation, composer: { draft }, keymap }: ChatView): string | null {
  if (!conversation.isBusy || draft.isEmpty) return null;
  return `${keymap.keyOf("submit")} steers · ${keymap.keyOf("queue")} queues`;
}

function statusRow(chat: ChatView): string {
  const { theme, width } = chat.renderContext;
  const { vim, draft } = chat.composer;
  const { state } = chat.conversation;
  const modes = [
    vim?.mode.toUpperCase(),
    state?.opened.thread.ephemeral && "side",
    state?.settings.mode === "plan" && "plan mode",
    draft.editor.text.startsWith("!") && "shell, with no sandbox",
  ];
  const lead = modes.map((mode) => (mode ? `${mode} · ` : "")).join("");
  const room = Math.max(1, width - lead.length - 3);
  const text = chat.hint ?? typingHint(chat) ?? chat.footer.statusLine ?? facts(chat, room);
  return `  ${theme.accent(lead)}${theme.dim(oneLine(text, room))}`;
}

export function Footer({ chat }: { chat: ChatView }): ReactNode {
  const rows = chat.composer.draft.editor.text === "?" ? keyRows(chat) : [statusRow(chat), ...backgroundRows(chat)];
  return (
    <Box flexDirection="column">
      {rows.map((row, index) => (
        <Text key={index} wrap="truncate-end">
          {row}
        </Text>
      ))}
    </Box>
  );
}
