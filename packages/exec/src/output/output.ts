import type { Notification, OpenedThread, Turn } from "@codex/protocol";
import type { ReviewReport } from "../review/report.ts";

/** One way of reporting a run. `opened` comes first and `ended` last. */
export interface Output {
  opened(thread: OpenedThread): void;
  warn(message: string): void;
  /** A line for a person, on stderr. */
  say(line: string): void;
  notify(notification: Notification): void;
  ended(turn: Turn, review: ReviewReport | null): void;
}
