// What a typed line means, and the requests behind the commands that several front ends have.
import type { AppServerClient } from "@codex/app-server-client/browser";
import type { ReviewTarget, TurnOverrides } from "@codex/protocol";
import type { ThreadState, VisibleSettings } from "./thread-state.ts";

export interface Invocation {
  name: string;
  argument: string;
}

/** The commands that only send a message. */
export const PROMPT_COMMANDS = {
  init:
    "Write an AGENTS.md for this project, or improve the one that it has. Put in only what an agent could not see at a glance: " +
    "the commands to build, test and lint, the layout, the conventions and the traps. Check each claim, and keep it under a page.",
  recap: "Without using tools, tell me in a few lines what we set out to do, what is done, and what is left.",
};

/** Sent when the user agrees to a plan. */
export const CARRY_OUT_PLAN = "Carry out the plan.";

/** Null for ordinary text, which a path such as `/etc/hosts` is. */
export function commandIn(text: string): Invocation | null {
  const [, name, argument = ""] = /^\/([\p{L}\d][\p{L}\w:-]*)(?:\s+([^]*))?$/u.exec(text) ?? [];
  return name === undefined ? null : { name: name.toLowerCase(), argument: argument.trim() };
}

/** The command of a line that starts with `!`. Null for any other line. */
export function shellCommandIn(text: string): string | null {
  return /^!\s*(\S[^]*)/.exec(text)?.[1] ?? null;
}

/** `/review WHAT`. Null if nothing follows the name. */
export function reviewTargetIn(instructions: string): ReviewTarget | null {
  return instructions ? { type: "custom", instructions } : null;
}

/** `/plan`. The protocol wants a mode to name its model. */
export function modeOverride(mode: VisibleSettings["mode"], model: string): TurnOverrides {
  return { collaborationMode: { mode, settings: { model } } };
}

/** `/compact`. */
export async function compactThread(client: AppServerClient, state: ThreadState): Promise<void> {
  state.noteAccepted((await client.request("thread/compact/start", { threadId: state.id })).turnId);
}
