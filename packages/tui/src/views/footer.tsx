import { basename } from "node:path";
import { contextLeftText, describeSandbox, markedCost } from "@codex/ui-model";
import { Text } from "ink";
import type { ReactNode } from "react";
import stringWidth from "string-width";
import type { ChatView } from "../chat-context.ts";
import { homePath, oneLine } from "../text/layout.ts";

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
    [name, access, left],
  ].map((parts) => parts.filter(Boolean).join(" · "));
  return versions.find((version) => stringWidth(version) <= room) ?? [access, left, name].filter(Boolean).join(" · ");
}

export function Footer({ chat }: { chat: ChatView }): ReactNode {
  const { theme, width } = chat.renderContext;
  const { vim, draft } = chat.composer;
  const modes = [
    vim?.mode.toUpperCase(),
    chat.conversation.state?.settings.mode === "plan" && "plan mode",
    draft.editor.text.startsWith("!") && "shell, with no sandbox",
  ];
  const lead = modes.map((mode) => (mode ? `${mode} · ` : "")).join("");
  const room = Math.max(1, width - lead.length - 3);
  const typingHint =
    chat.conversation.isBusy && !draft.isEmpty
      ? `${chat.keymap.keyOf("submit")} steers · ${chat.keymap.keyOf("queue")} queues`
      : null;
  const text = chat.hint ?? typingHint ?? chat.footer.statusLine ?? facts(chat, room);
  return <Text wrap="truncate-end">{`  ${theme.accent(lead)}${theme.dim(oneLine(text, room))}`}</Text>;
}
