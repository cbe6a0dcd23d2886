import { inputLabel, ownInput } from "@codex/protocol";
import type {
  HookRunSummary,
  AskForApproval,
  Notification,
  OpenedThread,
  Progress,
  SandboxPolicy,
  Team,
  ThreadItem,
  ThreadStatus,
  ThreadTokenUsage,
  WaitingMessage,
} from "@codex/protocol";
import { withDelta } from "./item-delta.ts";
import { RunningWork } from "./running-work.ts";
import { titleFrom } from "./thread-title.ts";

export interface VisibleSettings {
  cwd: string;
  model: string;
  modelProvider: string;
  effort: string | null;
  serviceTier?: string | null;
  approvalPolicy: AskForApproval;
  sandboxPolicy: SandboxPolicy;
  activePermissionProfile?: OpenedThread["activePermissionProfile"];
  mode: "plan" | "default";
}

/** A thread as a front end knows it, folded from notifications. Completed items are the front end's to keep. */
export class ThreadState {
  readonly id: string;
  readonly opened: OpenedThread;
  name: string | null;
  settings: VisibleSettings;
  activeTurn: { id: string; startedAtMs: number } | null = null;
  /** With the text so far, or for a command the end of its output. */
  readonly openItems = new Map<string, ThreadItem>();
  /** The messages, of any client, that the running turn has not taken up yet. */
  waiting: WaitingMessage[] = [];
  usage: ThreadTokenUsage | null = null;
  team: Team | null = null;
  progress: Progress | null = null;
  /** Why the last request is being made again. */
  retry: string | null = null;
  /** The hooks that the turn is waiting for, by the id of their run. */
  readonly runningHooks = new Map<string, HookRunSummary>();
  /** The last turn that has ended. */
  endedTurnId: string | null = null;
  readonly running = new RunningWork();
  /** From the first message. Empty until there is one. */
  #ownTitle: string;
  #status: ThreadStatus;

  constructor(opened: OpenedThread) {
    const { thread, cwd, model, modelProvider, approvalPolicy } = opened;
    this.id = thread.id;
    this.opened = { ...opened, thread: { ...thread, turns: [] } };
    this.name = thread.name;
    this.#status = thread.status;
    // A side conversation is about its own question.
    this.#ownTitle = thread.ephemeral ? "" : titleFrom(thread.preview);
    this.settings = {
      cwd,
      model,
      modelProvider,
      approvalPolicy,
      effort: opened.reasoningEffort,
      serviceTier: opened.serviceTier,
      sandboxPolicy: opened.sandbox,
      activePermissionProfile: opened.activePermissionProfile,
      mode: opened.collaborationMode?.mode ?? "default",
    };
    const running = thread.turns.find((turn) => turn.status === "inProgress");
    if (running)
      this.activeTurn = { id: running.id, startedAtMs: running.startedAt ? running.startedAt * 1000 : Date.now() };
    for (const turn of thread.turns) {
      for (const item of turn.items.filter((each) => "status" in each && each.status === "inProgress")) {
        if (turn === running) this.openItems.set(item.id, item);
        if (item.type === "commandExecution") this.running.start(item, { isInBackground: turn !== running });
      }
    }
  }

  /** An approval or a question is open. */
  get waitsForUser(): boolean {
    return this.#status.type === "active" && this.#status.activeFlags.length > 0;
  }

  /** Null for a thread with no name and no message. */
  get title(): string | null {
    return this.name ?? (this.#ownTitle || null);
  }

  /** Call with the turn that a response names. The thread is busy from then on, though `turn/started` is still to come. */
  noteAccepted(turnId: string | null | undefined): void {
    if (turnId && turnId !== this.endedTurnId) this.activeTurn ??= { id: turnId, startedAtMs: Date.now() };
  }

  isAbout({ params }: Notification): boolean {
    return "threadId" in params && params.threadId === this.id;
  }

  apply(notification: Notification): void {
    const { method, params } = notification;
    this.running.apply(notification);
    switch (method) {
      case "hook/started":
        if (params.run.executionMode === "sync") this.runningHooks.set(params.run.id, params.run);
        return;
      case "hook/completed":
        this.runningHooks.delete(params.run.id);
        return;
      case "turn/started":
        this.activeTurn = { id: params.turn.id, startedAtMs: Date.now() };
        break;
      case "turn/completed":
        this.activeTurn = this.progress = this.retry = null;
        this.endedTurnId = params.turn.id;
        this.openItems.clear();
        this.waiting = [];
        break;
      case "turn/waiting/updated":
        this.waiting = params.messages;
        break;
      case "thread/status/changed":
        this.#status = params.status;
        break;
      case "item/started":
        this.progress = this.retry = null;
        this.openItems.set(params.item.id, params.item);
        break;
      case "item/completed":
        this.openItems.delete(params.item.id);
        if (params.item.type === "userMessage") this.#ownTitle ||= titleFrom(inputLabel(ownInput(params.item)));
        if (params.item.type === "mcpToolCall") this.progress = null;
        break;
      case "item/reasoning/summaryTextDelta":
      case "item/agentMessage/delta":
      case "item/plan/delta":
      case "item/commandExecution/outputDelta": {
        const item = this.openItems.get(params.itemId);
        if (item) this.openItems.set(item.id, withDelta(item, params));
        break;
      }
      case "item/mcpToolCall/progress":
        this.progress = { label: params.message, done: 0, total: null, unit: "steps" };
        break;
      case "turn/progress":
        this.progress = params.done === params.total ? null : params;
        break;
      case "error":
        this.retry = params.willRetry ? params.error.message : null;
        break;
      case "thread/tokenUsage/updated":
        this.usage = params.tokenUsage;
        break;
      case "team/updated":
        this.team = params.team;
        break;
      case "thread/name/updated":
        this.name = params.threadName;
        break;
      case "thread/settings/updated":
        this.settings = { ...params.threadSettings, mode: params.threadSettings.collaborationMode.mode };
        break;
      default:
    }
  }
}
