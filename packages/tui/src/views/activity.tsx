import { elapsedText, activityText } from "@codex/ui-model";
import { Box, Text } from "ink";
import type { ReactNode } from "react";
import type { ChatView } from "../chat-context.ts";
import { oneLine } from "../text/layout.ts";

export const SPINNER_STEP_MS = 125;
const SPINNER = ["⠋", "⠙", "⠸", "⠴", "⠦", "⠇"];
const WAITING_SHOWN = 3;

/** What the turn is doing, and the messages that wait for it. */
export function Activity({ chat }: { chat: ChatView }): ReactNode {
  const { state, pending, queued } = chat.conversation;
  const { theme, width, plain } = chat.renderContext;
  if (!chat.conversation.isBusy) return null;
  const elapsedMs = Date.now() - (state?.activeTurn?.startedAtMs ?? Date.now());
  const step =
    chat.preferences.animations === false ? "•" : SPINNER[Math.floor(elapsedMs / SPINNER_STEP_MS) % SPINNER.length];
  const waitsForCommand = [...(state?.running.commands.values() ?? [])].some((each) => !each.isInBackground);
  const offer = waitsForCommand && width >= 60 ? ` · ${chat.keymap.keyOf("send_to_background")} to background` : "";
  // A countdown is the only time in its line.
  const elapsed = state?.progress?.unit === "seconds" ? "" : ` ${elapsedText(elapsedMs)}`;
  const tail = `${elapsed} · ${chat.keymap.keyOf("interrupt_turn")} interrupts${offer}`;
  const label = oneLine(state ? activityText(state) : "Starting", Math.max(10, width - tail.length - 3));
  const waiting = [
    ...(state?.activeTurn ? pending : []).map((text) => `steering: ${text}`),
    ...queued.map(({ text }) => `queued: ${text}`),
  ];
  return (
    <Box flexDirection="column" marginTop={1}>
      <Text wrap="truncate-end">
        {plain ? "Working. Escape interrupts." : `${theme.accent(step ?? "")} ${label}${theme.dim(tail)}`}
      </Text>
      {state?.retry && <Text>{theme.warning(`  ${oneLine(state.retry, width * 2)}`)}</Text>}
      {waiting.slice(-WAITING_SHOWN).map((line, index) => (
        <Text key={index}>{theme.dim(`  ${oneLine(line, width - 3)}`)}</Text>
      ))}
    </Box>
  );
}
