import { HOOK_EVENTS, type HookEventName } from "@codex/protocol";

interface EventTraits {
  /** It has nothing that a matcher could be compared with. */
  ignoresMatcher?: true;
  /** Output that is not JSON goes to the model. */
  takesPlainContext?: true;
  takesContext?: true;
  canBlock?: true;
  /** The user is waiting to exit, so the hook has to be quick. */
  runsAtExit?: true;
}

export const EVENTS: Record<HookEventName, EventTraits> = {
  preModelRequest: { canBlock: true },
  postModelRequest: {},
  preToolUse: { canBlock: true, takesContext: true },
  permissionRequest: { canBlock: true },
  postToolUse: { canBlock: true, takesContext: true },
  preCompact: {},
  postCompact: {},
  sessionStart: { takesContext: true, takesPlainContext: true },
  sessionEnd: { runsAtExit: true },
  userPromptSubmit: { ignoresMatcher: true, canBlock: true, takesContext: true, takesPlainContext: true },
  subagentStart: { takesContext: true, takesPlainContext: true },
  subagentStop: { canBlock: true },
  stop: { ignoresMatcher: true, canBlock: true },
  interrupt: { ignoresMatcher: true, runsAtExit: true },
};

/** As files and a hook's input spell it: `PreToolUse`. */
export function titleOf(event: HookEventName): string {
  return event.charAt(0).toUpperCase() + event.slice(1);
}

export function eventNamed(written: string): HookEventName | undefined {
  const letters = written.replaceAll(/[\s_-]/g, "").toLowerCase();
  return HOOK_EVENTS.find((event) => event.toLowerCase() === letters);
}

/** Plain names, with `|` between them, must match whole, in any letter case. Anything else is a regular expression. Throws if it is none. */
export function matcherPattern(matcher: string | null): RegExp {
  const text = matcher?.trim() ?? "";
  if (text === "" || text === "*") return /^/;
  return /^[\w| ]+$/.test(text) ? new RegExp(`^(?:${text.replaceAll(" ", "")})$`, "i") : new RegExp(text);
}
