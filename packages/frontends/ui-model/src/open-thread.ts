import type { Notification, OpenedThread, ThreadStatus, Turn } from "@codex/protocol";
import { Outbox, type OutboxHost } from "./outbox.ts";
import { ThreadState } from "./thread-state.ts";
import { TurnLog } from "./turn-log.ts";

/** In the order in which a list shows them. */
export const STATUS_LABELS = ["needs you", "failed", "done", "working", "idle"] as const;
export type StatusLabel = (typeof STATUS_LABELS)[number];

/** For a thread that the front end has not opened. */
export function statusLabelOf(status: ThreadStatus): StatusLabel {
  if (status.type !== "active") return "idle";
  return status.activeFlags.length > 0 ? "needs you" : "working";
}

/** A thread that a front end follows, in view or not, with the messages on their way to it. */
export class OpenThread<Message> {
  readonly state: ThreadState;
  readonly log: TurnLog;
  readonly outbox: Outbox<Message>;
  /** To be sent when the turn ends, one turn each. */
  readonly queued: Message[] = [];
  /** How many of the server's requests wait for the user's answer. */
  questions = 0;
  /** The last turn that ended while the user was in another thread. */
  unseenEnd: Turn | null = null;

  constructor(opened: OpenedThread, host: Omit<OutboxHost<Message>, "thread">) {
    this.state = new ThreadState(opened);
    this.log = new TurnLog(opened);
    this.outbox = new Outbox({ ...host, thread: () => Promise.resolve(this.state) });
  }

  get isBusy(): boolean {
    return this.state.activeTurn !== null || this.outbox.pending.size > 0;
  }

  get statusLabel(): StatusLabel {
    if (this.questions > 0) return "needs you";
    if (this.isBusy) return "working";
    if (!this.unseenEnd) return "idle";
    return this.unseenEnd.status === "failed" ? "failed" : "done";
  }

  /** Takes each notification about the thread, and returns what `Outbox.apply` does. */
  apply(notification: Notification): Message[] {
    this.state.apply(notification);
    this.log.apply(notification);
    return this.outbox.apply(notification);
  }
}

/** Such as "1 needs you, 2 working". Null if all are idle. */
export function statusCounts(statusLabels: StatusLabel[]): string | null {
  const parts = STATUS_LABELS.filter((statusLabel) => statusLabel !== "idle").flatMap((statusLabel) => {
    const amount = statusLabels.filter((each) => each === statusLabel).length;
    return amount === 0 ? [] : `${amount} ${statusLabel === "needs you" && amount > 1 ? "need you" : statusLabel}`;
  });
  return parts.join(", ") || null;
}
