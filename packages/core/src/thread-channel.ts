import {
  errorMessage,
  answerText,
  type Notice,
  noticeOf,
  type Notification,
  type NotificationMethod,
  type NotificationParams,
  type Refusal,
  type ServerMethod,
  type ServerParams,
  type ServerResult,
  type ThreadStatus,
} from "@codex/protocol";
import type { Log, LogLevel, ThreadRecorder } from "@codex/state";
import { questionNotices } from "./question-notices.ts";
import type { ThreadHost } from "./thread-host.ts";

const WAITING_FLAGS: Record<ServerMethod, ("waitingOnApproval" | "waitingOnUserInput")[]> = {
  "item/commandExecution/requestApproval": ["waitingOnApproval"],
  "item/fileChange/requestApproval": ["waitingOnApproval"],
  "item/tool/requestUserInput": ["waitingOnUserInput"],
  "item/tool/call": [],
  "item/tool/review": [],
  "mcpServer/elicitation/request": ["waitingOnUserInput"],
};

/** Sends a thread's notifications, requests and log lines, and tracks whether the thread is busy or waiting. */
export class ThreadChannel {
  readonly threadId: string;
  /** Stores the notices. It is set later, since the recorder itself warns through this channel. */
  recorder: ThreadRecorder | null = null;
  /** Set for a sub-agent. */
  parent: ThreadChannel | null = null;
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

  /** Stores a notification's transcript line, if it has one, without sending the notification. */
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
    for (const notice of questionNotices(method, params, answer)) this.notice(notice);
    return answer;
  }

  /** Adds a line to the transcript. Unlike a warning, it reaches neither a parent nor a script's output. */
  notice(notice: Notice): void {
    this.notify("thread/notice", { threadId: this.threadId, notice });
  }

  announceAnswer(decision: Parameters<typeof answerText>[0]): void {
    const message = answerText(decision);
    if (message !== null) this.notify("approval/answered", { threadId: this.threadId, message });
  }

  /** Goes to the thread that the user started, which is the one that a client follows. */
  reportRefusal(refusal: Refusal): void {
    if (this.parent) this.parent.reportRefusal(refusal);
    else this.notify("thread/action/refused", { threadId: this.threadId, ...refusal });
  }

  warn(message: string): void {
    this.log("warn", message);
    this.notify("warning", { threadId: this.threadId, message });
  }

  /** For a lasting condition, which every turn would otherwise report again. */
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
