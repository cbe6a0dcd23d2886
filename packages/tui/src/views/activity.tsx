import type { ThreadState } from "@codex/ui-model";
import { hookTitle, type Progress } from "@codex/protocol";
import { Box, Text } from "ink";
import type { ReactNode } from "react";
import type { ChatView } from "../chat-context.ts";
import { duration, oneLine } from "../text/layout.ts";

export const SPINNER_STEP_MS = 125;
const SPINNER = ["⠋", "⠙", "⠸", "⠴", "⠦", "⠇"];
const WAITING_SHOWN = 3;

function progressText({ label, done, total, unit }: Progress): string {
  if (unit === "seconds") return `${label}: ${duration(((total ?? done) - done) * 1000)}`;
  const megabytes = unit === "bytes" ? ` of ${Math.round((total ?? done) / 1e6)} MB` : "";
  return total ? `${label}: ${Math.floor((100 * done) / total)}%${megabytes}` : label;
}

function doing({ progress, retry, openItems, runningHooks }: ThreadState): string {
  const [hook] = runningHooks.values();
  if (hook) return hook.statusMessage ?? `Running a ${hookTitle(hook)} hook`;
  if (progress) return progressText(progress);
  if (retry) return "Reconnecting";
  const item = [...openItems.values()].at(-1);
  switch (item?.type) {
    case "reasoning":
      return /\*\*([^*\n]+)\*\*/.exec(item.summary.at(-1)?.slice(0, 200) ?? "")?.[1] ?? "Thinking";
    case "agentMessage":
    case "plan":
      return "Writing";
    case "commandExecution":
      return "Running";
    case "mcpToolCall":
      return `Calling ${item.server}.${item.tool}`;
    case "contextCompaction":
      return "Compacting";
    default:
      return "Working";
  }
}

/** What the turn is doing, and the messages that wait for it. */
export function Activity({ chat }: { chat: ChatView }): ReactNode {
  const { state, outbox, queued } = chat.conversation;
  const { theme, width, plain } = chat.renderContext;
  if (!chat.conversation.isBusy) return null;
  const elapsedMs = Date.now() - (state?.activeTurn?.startedAtMs ?? Date.now());
  const step =
    chat.preferences.animations === false ? "•" : SPINNER[Math.floor(elapsedMs / SPINNER_STEP_MS) % SPINNER.length];
  const tail = ` ${duration(elapsedMs)} · ${chat.keymap.keyOf("interrupt_turn")} interrupts`;
  const label = oneLine(state ? doing(state) : "Starting", Math.max(10, width - tail.length - 3));
  const waiting = [
    ...(state?.activeTurn ? [...outbox.pending.values()] : []).map(({ text }) => `steering: ${text}`),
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
