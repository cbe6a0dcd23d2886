import type { ThreadStatus } from "@codex/protocol";
import type { ReactNode } from "react";
import { Spinner } from "./states.tsx";

/** For the status words of tasks, goals, turns, hooks and servers. */
const WORDS_BY_TONE = {
  busy: ["working", "reviewing", "merging", "active", "starting", "running"],
  good: ["done", "completed", "passed", "ready", "trusted", "managed", "in use"],
  warning: ["paused", "blocked", "undone", "interrupted", "untrusted", "modified", "signed out", "proposed"],
  bad: ["failed"],
};

export function toneOf(word: string): string {
  return Object.entries(WORDS_BY_TONE).find(([, words]) => words.includes(word))?.[0] ?? "plain";
}

export function Badge({ children: word }: { children: string }): ReactNode {
  return (
    <span className="badge" data-tone={toneOf(word)}>
      {word}
    </span>
  );
}

export function ThreadStatusMark({ status }: { status: ThreadStatus }): ReactNode {
  if (status.type !== "active") return null;
  if (status.activeFlags.length === 0) return <Spinner label="Working" />;
  return (
    <span className="badge" data-tone="warning">
      needs you
    </span>
  );
}
