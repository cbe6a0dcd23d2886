import { once } from "node:events";
import { type AppServerClient, type LaunchOptions, threadOptions } from "@codex/app-server-client";
import {
  commandIn,
  drainQueue,
  launchWarnings,
  modeOverride,
  OpenThread,
  shellCommandIn,
  type ThreadState,
} from "@codex/ui-model";
import {
  attachedFilesText,
  type Notification,
  type OpenedThread,
  type Turn,
  type TurnOverrides,
  UserError,
} from "@codex/protocol";
import { type Message, messageInput } from "./composer/draft.ts";
import type { Notices } from "./notices.ts";
import type { Transcript } from "./transcript/transcript.ts";

export interface ConversationHost extends Pick<Notices, "notice" | "report" | "attempt"> {
  client: AppServerClient;
  transcript: Transcript;
  composer: { restore(messages: Message[]): void };
  /** Acts on a queued line. False if a command failed. */
  submit(message: Message): Promise<boolean>;
  updateFooter(): void;
  /** `isIdle` is false if queued messages follow. */
  afterTurn(turn: Turn, isIdle: boolean): void;
  /** A thread that is not in view has ended its work, or has a question. */
  callToOtherThread(state: ThreadState, reason: "ended" | "asks"): void;
}

/** An open thread, and what the chat keeps for it while another is in view. */
export class ChatThread extends OpenThread<Message> {
  /** Messages that go back to the composer when the user returns. */
  readonly returned: Message[] = [];
  /** Whether the messages that an interrupt takes back start the next turn. */
  sendsWithdrawn = false;
  /** How many of its turns were printed whole when the user left it. */
  printedTurns = 0;
}

/** The threads that the chat has open. One is in view, and the others go on behind it. */
export class Conversation {
  /** What the next new thread starts with. */
  readonly launch: LaunchOptions;
  readonly #chat: ConversationHost;
  readonly #threads = new Map<string, ChatThread>();
  #shown: ChatThread | null = null;
  /** Aborts when another thread comes into view. */
  #view = new AbortController();
  /** Settles when a thread is open. Messages wait for it, and so keep their order. */
  #ready: Promise<unknown>;
  #markReady: () => void = () => {};
  #messagesWaiting = 0;
  readonly #queuedBeforeFirstThread: Message[] = [];
  /** Notifications that came before the response which names their thread. */
  #early: Notification[] | null = null;
  /** Set while this chat archives or deletes the thread in view. */
  #isRemoving = false;

  constructor(chat: ConversationHost, launch: LaunchOptions) {
    this.#chat = chat;
    this.launch = { ...launch };
    this.#ready = new Promise<void>((resolve) => (this.#markReady = resolve));
  }

  /** Of the thread in view. Null until the first thread is open. */
  get state(): ThreadState | null {
    return this.#shown?.state ?? null;
  }

  /** The thread in view comes first. */
  get threads(): ChatThread[] {
    return this.#shown ? [this.#shown, ...this.others] : [];
  }

  get others(): ChatThread[] {
    return [...this.#threads.values()].filter((thread) => thread !== this.#shown);
  }

  /** To be sent when the turn ends, one turn each. */
  get queued(): Message[] {
    return this.#shown?.queued ?? this.#queuedBeforeFirstThread;
  }

  /** The texts that any client has sent, and the turn has not taken up yet. */
  get pending(): string[] {
    return this.#shown?.outbox.waiting(this.#shown.state) ?? [];
  }

  get isBusy(): boolean {
    return this.#messagesWaiting > 0 || (this.#shown?.isBusy ?? false);
  }

  async current(): Promise<ThreadState> {
    return (await this.#current()).state;
  }

  /** Throws in a side conversation. `what` is the command or key that needs a stored thread. */
  checkStored(what: string): void {
    if (this.state?.opened.thread.ephemeral)
      throw new UserError(`${what} does not work in a side conversation, which is not stored. /side goes back.`);
  }

  start(cwd = this.launch.cwd, sessionStartSource?: "clear"): Promise<void> {
    const params = { ...threadOptions(this.launch, cwd), sessionStartSource };
    return this.#open(() => this.#chat.client.request("thread/start", params));
  }

  /**
   * A stored thread goes on in its own folder, unless the user named another. Of one that is still open, the turns
   * that the user has not seen are printed, or else the last `printedTurns`.
   */
  async reopen(action: "resume" | "fork", threadId: string, cwd?: string, printedTurns?: number): Promise<void> {
    const open = action === "resume" ? this.#threads.get(threadId.toLowerCase()) : undefined;
    if (open) return this.#returnTo(open, printedTurns ?? 1);
    const params = { ...threadOptions(this.launch, ""), cwd, threadId };
    await this.#open(() => this.#chat.client.request(`thread/${action}`, params), printedTurns);
  }

  /** Goes on in a copy of this thread, with its settings, and without `beforeTurnId` and what follows. */
  async branch(options: { beforeTurnId?: string; ephemeral?: boolean } = {}): Promise<void> {
    const { id: threadId } = await this.current();
    await this.#open(() => this.#chat.client.request("thread/fork", { ...options, threadId, keepSettings: true }), 0);
  }

  /** Archives or deletes the thread in view, and starts a new one. */
  async remove(action: "archive" | "delete", threadId: string): Promise<void> {
    this.#isRemoving = true;
    try {
      await this.#chat.client.request(`thread/${action}`, { threadId });
      await this.start();
    } finally {
      this.#isRemoving = false;
    }
  }

  /** Starts a turn, or steers the running one. A message that is refused goes back to the composer. */
  async send(message: Message): Promise<void> {
    this.#messagesWaiting++;
    await this.#ready;
    this.#messagesWaiting--;
    if (this.#shown) return this.#sendTo(this.#shown, message);
    this.#chat.composer.restore([message, ...this.queued.splice(0)]);
    this.#chat.report(noThread());
  }

  /** Messages that were to steer the turn start the next one, or else go back to the composer. */
  async interrupt({ sendsSteering = false } = {}): Promise<void> {
    const thread = await this.#current();
    thread.sendsWithdrawn = sendsSteering;
    await thread.outbox.interrupt();
  }

  async update(overrides: TurnOverrides): Promise<void> {
    const { id: threadId } = await this.current();
    await this.#chat.client.request("thread/settings/update", { threadId, ...overrides });
  }

  async setMode(mode: "plan" | "default"): Promise<void> {
    await this.update(modeOverride(mode, (await this.current()).settings.model));
  }

  /** Puts a thread's question only while that thread is in view, and again if the user leaves it unanswered. */
  async ask<Answer>(
    threadId: string,
    withdrawn: AbortSignal,
    put: (withdrawn: AbortSignal) => Promise<Answer>,
  ): Promise<Answer> {
    if (!this.#threads.has(threadId)) await this.#ready;
    const thread = this.#threads.get(threadId);
    if (!thread) return put(withdrawn);
    thread.questions++;
    if (thread !== this.#shown) this.#chat.callToOtherThread(thread.state, "asks");
    try {
      for (;;) {
        withdrawn.throwIfAborted();
        const over = AbortSignal.any([withdrawn, this.#view.signal]);
        if (thread === this.#shown) {
          const answer = await put(over);
          if (!over.aborted) return answer;
        } else await once(this.#view.signal, "abort", { signal: withdrawn });
      }
    } finally {
      thread.questions--;
    }
  }

  receive(notification: Notification): void {
    const { method, params } = notification;
    const threadId = "threadId" in params ? params.threadId : null;
    const thread = this.#threads.get(threadId ?? "");
    if (this.#early && !thread) return void this.#early.push(notification);
    if (method === "configWarning") return this.#chat.notice(params.level ?? "warning", params.summary);
    if (method === "warning" && (!threadId || thread === this.#shown)) this.#chat.notice("warning", params.message);
    const removal = (method === "thread/archived" && "archived") || (method === "thread/deleted" && "deleted");
    if (removal && threadId === this.state?.id && !this.#isRemoving)
      this.#chat.notice("warning", `Another client ${removal} this thread. Start a new one with /new.`);
    if (!thread) return;
    if (thread === this.#shown) {
      if (method === "turn/files/attached") this.#chat.notice("info", attachedFilesText(params.files));
      this.#chat.transcript.apply(notification, thread.state);
    }
    const withdrawn = thread.apply(notification);
    if (method === "turn/completed") this.#endTurn(thread, params.turn, withdrawn);
    if (method === "thread/status/changed" && params.status.type === "notLoaded") this.#threads.delete(params.threadId);
  }

  async #current(): Promise<ChatThread> {
    await this.#ready;
    if (!this.#shown) throw noThread();
    return this.#shown;
  }

  #giveBack(thread: ChatThread, messages: Message[]): void {
    if (thread === this.#shown) this.#chat.composer.restore(messages);
    else thread.returned.push(...messages);
  }

  async #sendTo(thread: ChatThread, message: Message): Promise<void> {
    try {
      await thread.outbox.send(message);
    } catch (error) {
      this.#giveBack(thread, [message, ...(thread.isBusy ? [] : thread.queued.splice(0))]);
      this.#chat.report(error);
    }
  }

  #endTurn(thread: ChatThread, turn: Turn, withdrawn: Message[]): void {
    const chat = this.#chat;
    const { queued } = thread;
    if (thread.sendsWithdrawn && withdrawn.length > 0) {
      return chat.attempt(async () => {
        for (const message of withdrawn) await this.#sendTo(thread, message);
      });
    }
    queued.unshift(...withdrawn);
    if (thread !== this.#shown) return this.#endTurnUnseen(thread, turn);
    chat.afterTurn(turn, queued.length === 0);
    if (queued.length === 0) return;
    chat.attempt(() =>
      drainQueue(queued, turn.status === "completed", {
        isBusy: () => this.isBusy,
        submit: (message) => chat.submit(message),
        restore: (messages) => chat.composer.restore(messages),
      }),
    );
  }

  /** Queued messages go on by themselves. A command acts on the thread in view, so it waits for the user's return. */
  #endTurnUnseen(thread: ChatThread, turn: Turn): void {
    const [next] = thread.queued;
    const goesOn = next && turn.status === "completed" && !commandIn(next.text) && !shellCommandIn(next.text);
    thread.unseenEnd = turn;
    if (!goesOn) return this.#chat.callToOtherThread(thread.state, "ended");
    thread.queued.shift();
    void this.#sendTo(thread, next);
  }

  #open(request: () => Promise<OpenedThread>, printedTurns?: number): Promise<void> {
    const opening = this.#openAndShow(request, printedTurns);
    this.#ready = opening.catch(() => {}).then(this.#markReady);
    return opening;
  }

  async #openAndShow(request: () => Promise<OpenedThread>, printedTurns?: number): Promise<void> {
    const { client, transcript } = this.#chat;
    const early: Notification[] = [];
    this.#early = early;
    try {
      const opened = await request();
      const restore = (messages: Message[]): void => this.#giveBack(thread, messages);
      const thread: ChatThread = new ChatThread(opened, { client, inputOf: messageInput, restore });
      thread.queued.push(...this.#queuedBeforeFirstThread.splice(0));
      this.#threads.set(thread.state.id, thread);
      this.#bringIntoView(thread);
      transcript.replay(opened, printedTurns);
      for (const warning of launchWarnings(opened, this.launch)) this.#chat.notice("warning", warning);
    } finally {
      this.#early = null;
      for (const notification of early) this.receive(notification);
    }
    await this.#closeFinished();
  }

  async #returnTo(thread: ChatThread, leastPrinted: number): Promise<void> {
    if (thread === this.#shown) return;
    const { transcript, composer } = this.#chat;
    const { state, log, unseenEnd } = thread;
    this.#bringIntoView(thread);
    transcript.replay(log.snapshot(state), Math.max(log.turnCount - thread.printedTurns, leastPrinted), state);
    if (log.plan) transcript.apply(log.plan, state);
    composer.restore(thread.returned.splice(0));
    thread.unseenEnd = null;
    if (unseenEnd && !thread.isBusy) this.#endTurn(thread, unseenEnd, []);
    await this.#closeFinished();
  }

  #bringIntoView(thread: ChatThread): void {
    const left = this.#shown;
    if (left) left.printedTurns = left.log.turnCount - (left.state.activeTurn ? 1 : 0);
    this.#chat.transcript.finish();
    this.#shown = thread;
    const view = this.#view;
    this.#view = new AbortController();
    view.abort();
    this.#chat.updateFooter();
  }

  /** Lets the server close the threads that have nothing running and nothing to show. `/resume` opens them again. */
  async #closeFinished(): Promise<void> {
    const { client } = this.#chat;
    const isFinished = (thread: ChatThread): boolean =>
      thread !== this.#shown &&
      thread.statusLabel === "idle" &&
      thread.queued.length + thread.returned.length === 0 &&
      // `/side` goes back to it, with the settings that it had.
      !this.threads.some(
        ({ state: { opened } }) => opened.thread.ephemeral && opened.thread.forkedFromId === thread.state.id,
      );
    for (const thread of this.others.filter(isFinished)) {
      const threadId = thread.state.id;
      const commands = await client.request("thread/backgroundTerminals/list", { threadId }).catch(() => null);
      if (commands?.data.length || !isFinished(thread)) continue;
      this.#threads.delete(threadId);
      await client.request("thread/unsubscribe", { threadId });
    }
  }
}

function noThread(): UserError {
  return new UserError("No thread is open. Start one with /new.");
}
