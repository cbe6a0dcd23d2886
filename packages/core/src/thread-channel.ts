import {
  errorMessage,
  noticeOf,
  type Notification,
  type NotificationMethod,
  type NotificationParams,
  type ServerMethod,
  type ServerParams,
  type ServerResult,
  type ThreadStatus,
} from "@codex/protocol";
import type { Log, LogLevel, ThreadRecorder } from "@codex/state";
import type { ThreadHost } from "./host.ts";

const WAITING_FLAGS: Record<ServerMethod, ("waitingOnApproval" | "waitingOnUserInput")[]> = {
  "item/commandExecution/requestApproval": ["waitingOnApproval"],
  "item/fileChange/requestApproval": ["waitingOnApproval"],
  "item/tool/requestUserInput": ["waitingOnUserInput"],
  "item/tool/call": [],
  "item/tool/review": [],
  "mcpServer/elicitation/request": ["waitingOnUserInput"],
};

/** How a thread speaks to its user and to the log. It also knows whether the thread is busy or waiting. */
export class ThreadChannel {
  readonly threadId: string;
  /** Stores the notices. It is made after the channel, since it warns through it. */
  recorder: ThreadRecorder | null = null;
  readonly #host: ThreadHost;
  readonly #log: Log | null;
  readonly #warned = new Set<string>();
  #busy = false;
  readonly #openRequests: ServerMethod[] = [];

  constructor(threadId: string, host: ThreadHost, log: Log | null) {
    this.threadId = threadId;
    this.#host = host;
    this.#log = log;
  }

  get status(): ThreadStatus {
    if (!this.#busy) return { type: "idle" };
    return { type: "active", activeFlags: [...new Set(this.#openRequests.flatMap((method) => WAITING_FLAGS[method]))] };
  }

  setBusy(busy: boolean): void {
    this.#busy = busy;
    this.#announceStatus();
  }

  notify<M extends NotificationMethod>(method: M, params: NotificationParams<M>): void {
    const notification = { method, params } as Notification;
    this.keep(notification);
    this.#host.notify(notification);
  }

  /** Stores the line that a notification leaves in the transcript, if it leaves one, and tells no one. */
  keep(notification: Notification): void {
    const notice = noticeOf(notification);
    if (notice) this.recorder?.notice(notice);
  }

  isHeard(method: NotificationMethod): boolean {
    return this.#host.isHeard(method);
  }

  async request<M extends ServerMethod>(
    method: M,
    params: ServerParams<M>,
    signal: AbortSignal,
  ): Promise<ServerResult<M> | null> {
    this.#openRequests.push(method);
    this.#announceStatus();
    const answer = await this.#host.request(method, params, signal);
    this.#openRequests.splice(this.#openRequests.indexOf(method), 1);
    this.#announceStatus();
    return answer;
  }

  warn(message: string): void {
    this.log("warn", message);
    this.notify("warning", { threadId: this.threadId, message });
  }

  /** For a state of affairs that every turn would find again. */
  warnOnce(message: string): void {
    if (this.#warned.has(message)) return;
    this.#warned.add(message);
    this.warn(message);
  }

  log(level: LogLevel, message: string): void {
    this.#log?.write(level, this.threadId, message);
  }

  logFault(error: unknown): void {
    this.log("error", (error instanceof Error && error.stack) || errorMessage(error));
  }

  #announceStatus(): void {
    this.notify("thread/status/changed", { threadId: this.threadId, status: this.status });
  }
}
