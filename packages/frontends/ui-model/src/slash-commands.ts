// What a typed line means, and the requests behind the commands that several front ends have.
import type { AppServerClient } from "@codex/app-server-client/browser";
import type { ReviewTarget, TurnOverrides } from "@codex/protocol";
import { distance } from "fastest-levenshtein";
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

/** `/compact WHAT TO KEEP`. */
export async function compactThread(client: AppServerClient, state: ThreadState, focus = ""): Promise<void> {
  state.noteAccepted((await client.request("thread/compact/start", { threadId: state.id, focus })).turnId);
}

/** Stops the turn's wait for its commands. False if none was left to send. */
export async function sendToBackground(client: AppServerClient, state: ThreadState): Promise<boolean> {
  const { itemIds } = await client.request("thread/backgroundTerminals/detach", { threadId: state.id });
  const before = state.running.background.length;
  state.running.moveToBackground(itemIds);
  return state.running.background.length > before;
}

/** Goes one level of reasoning effort up or down, and gives the level. Null if the model has none to choose from. */
export async function stepEffort(client: AppServerClient, state: ThreadState, step: 1 | -1): Promise<string | null> {
  const { data } = await client.request("model/list", { modelProvider: state.settings.modelProvider });
  const model = data.find((each) => each.model === state.settings.model);
  const levels = model?.supportedReasoningEfforts.map(({ reasoningEffort }) => reasoningEffort) ?? [];
  if (!model || levels.length < 2) return null;
  const current = levels.indexOf(state.settings.effort ?? model.defaultReasoningEffort);
  const effort = levels[Math.min(Math.max(current + step, 0), levels.length - 1)] ?? null;
  await client.request("thread/settings/update", { threadId: state.id, effort });
  return effort;
}

/** The name that a mistyped or unfinished one most likely means. */
export function nearestName(typed: string, names: string[]): string | undefined {
  const letters = (word: string): string => word.split("").sort().join("");
  const cost = (name: string): number => {
    // Two letters that changed places are one slip, which the edit distance counts as two.
    const edits = distance(typed, name) - (letters(typed) === letters(name) ? 1.5 : 0);
    return typed.length >= 3 && (name.startsWith(typed) || typed.startsWith(name)) ? Math.min(edits, 1.5) : edits;
  };
  return names
    .filter((name) => cost(name) <= Math.max(1, Math.min(2, typed.length / 2.5)))
    .sort((a, b) => cost(a) - cost(b))[0];
}
