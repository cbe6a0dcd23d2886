import type { NotificationKind, Preferences } from "./preferences.ts";
import type { Terminal } from "./terminal/terminal.ts";
import { oneLine } from "./text/layout.ts";

const SHOWS_NOTICES = /iterm|ghostty|wezterm|kitty/i;

function signal(method: Preferences["notification_method"] = "auto", message: string): string {
  const { TERM = "", TERM_PROGRAM = "" } = process.env;
  const text = oneLine(message, 100);
  if (method === "osc777") return `\u001b]777;notify;codex;${text}\u0007`;
  const usesNotice = method === "osc9" || (method === "auto" && SHOWS_NOTICES.test(TERM + TERM_PROGRAM));
  return usesNotice ? `\u001b]9;codex: ${text}\u0007` : "\u0007";
}

/** Calls the user back to a terminal that they have left. Where focus is not reported, only a question does. */
export function callForAttention(
  terminal: Terminal,
  preferences: Preferences,
  message: string,
  kind: NotificationKind,
): void {
  const { notifications = true, notification_method: method } = preferences;
  const isWanted = Array.isArray(notifications) ? notifications.includes(kind) : notifications;
  const isAway = terminal.focused === null ? kind !== "agent-turn-complete" : !terminal.focused;
  if (isWanted && isAway) terminal.write(signal(method, message));
}
