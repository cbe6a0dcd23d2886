import type { ThreadPort } from "@codex/extension";
import { type HistoryItem, textMessage } from "@codex/protocol";
import type { ThreadRecorder, ThreadSummary } from "@codex/state";
import type { CommandSessions } from "@codex/tools";
import type { Guard } from "./policy/guard.ts";
import type { ThreadSettings } from "./settings.ts";
import type { ThreadChannel } from "./thread-channel.ts";
import type { ThreadSetup } from "./thread-setup.ts";
import type { ActiveTurn } from "./turn/active-turn.ts";

/** What the parts of a `CodexThread` may see of it. */
export interface ThreadState {
  readonly id: string;
  readonly channel: ThreadChannel;
  readonly recorder: ThreadRecorder | null;
  readonly summary: ThreadSummary;
  readonly commands: CommandSessions;
  readonly setup: ThreadSetup;
  readonly settings: ThreadSettings;
  readonly activeTurn: ActiveTurn | null;
  readonly latestTurnId: string | null;
  guard(): Guard;
  inject(items: HistoryItem[]): void;
  wake(text: string): void;
}

/** A thread, as extensions see it. */
export function threadPort(thread: ThreadState, beginning: Pick<ThreadPort, "origin" | "mainThreadId">): ThreadPort {
  const { channel } = thread;
  return {
    id: thread.id,
    rolloutPath: thread.recorder?.path ?? null,
    ...beginning,
    parent: thread.summary.meta.parent,
    get loaded() {
      return thread.setup.loaded;
    },
    get settings() {
      return thread.settings;
    },
    get activeTurnId() {
      return thread.activeTurn?.id ?? null;
    },
    commands: thread.commands,
    confinement() {
      const { confinement, outside } = thread.guard();
      return confinement === outside ? null : confinement;
    },
    warn: (message) => channel.warnOnce(message),
    note: (text) => thread.inject([textMessage("developer", text)]),
    wake: (text) => thread.wake(text),
    notify: (method, params) => channel.notify(method, params),
    request: (method, params, signal) => channel.request(method, params, signal),
  };
}
