import { basename } from "node:path";
import type { ChatWith } from "./chat-context.ts";
import { oneLine } from "./text/layout.ts";

/** The thread in view and its state, so that a row of tabs shows which chat needs the user. */
export function windowTitle({ conversation }: ChatWith<"conversation">): string {
  const { state, threads, launch, isBusy } = conversation;
  const needsAnswer = threads.some(({ questions }) => questions > 0);
  const doing = isBusy ? "Working" : "Ready";
  const statusLabel = needsAnswer ? "Needs you" : doing;
  return `${statusLabel} · ${oneLine(state?.title ?? basename(state?.settings.cwd ?? launch.cwd), 60)} · codex`;
}
