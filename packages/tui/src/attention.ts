import type { Preferences } from "./preferences.ts";
import type { Terminal } from "./terminal/terminal.ts";
import { oneLine } from "./text/layout.ts";

const SHOWS_NOTICES = /iterm|ghostty|wezterm|kitty/i;

/** Calls the user back to a terminal that they have left. Where focus is not reported, only an `urgent` call is made. */
export function callForAttention(terminal: Terminal, preferences: Preferences, message: string, urgent: boolean): void {
  const isAway = terminal.focused === null ? urgent : !terminal.focused;
  if (preferences.notifications === false || !isAway) return;
  const { TERM = "", TERM_PROGRAM = "" } = process.env;
  const method = preferences.notification_method ?? "auto";
  const usesNotice = method === "osc9" || (method === "auto" && SHOWS_NOTICES.test(TERM + TERM_PROGRAM));
  terminal.write(usesNotice ? `\u001b]9;codex: ${oneLine(message, 100)}\u0007` : "\u0007");
}
