import { TuiConfig } from "@codex/protocol";
import { THEME_NAMES, type ThemeName } from "./text/theme.ts";
import type { ReasoningShown } from "./transcript/item-cell.ts";

/** What `tui.notifications` can list. */
const NOTIFICATION_KINDS = ["agent-turn-complete", "approval-requested", "async-question"] as const;
export type NotificationKind = (typeof NOTIFICATION_KINDS)[number];

export interface Preferences extends Omit<TuiConfig, "theme"> {
  theme: ThemeName;
  plain: boolean;
  reasoning: ReasoningShown;
  problems: string[];
}

/** What the config and the environment ask of the chat. */
export function readPreferences(
  config: Record<string, unknown>,
  { plain, isRemote }: { plain?: boolean; isRemote: boolean },
): Preferences {
  const tui = TuiConfig().safeParse(config.tui).data ?? {};
  const { NO_COLOR, TERM } = process.env;
  const theme = THEME_NAMES.find((name) => name === (tui.theme?.toLowerCase() ?? "terminal"));
  const shown = config.show_raw_agent_reasoning === true ? "raw" : "summary";
  const problems = theme ? [] : [`tui.theme: there is no theme "${tui.theme}". Choose one with /theme.`];
  const listed = Array.isArray(tui.notifications) ? tui.notifications : [];
  const unknown = listed.filter((name) => !NOTIFICATION_KINDS.some((kind) => kind === name));
  if (unknown.length > 0) problems.push(`tui.notifications: nothing is called ${unknown.join(" or ")} here.`);
  if (isRemote && tui.status_line_command)
    problems.push("tui.status_line_command is not run: a server's config starts no program on your machine.");
  return {
    ...tui,
    status_line_command: isRemote ? undefined : tui.status_line_command,
    theme: NO_COLOR || TERM === "dumb" ? "none" : (theme ?? "terminal"),
    plain: plain ?? tui.screen_reader ?? TERM === "dumb",
    reasoning: config.hide_agent_reasoning === true ? "none" : shown,
    problems,
  };
}
