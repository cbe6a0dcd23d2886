import { type AppServerClient, type LaunchOptions, threadOptions } from "@codex/app-server-client";
import { drainQueue, launchWarnings, modeOverride, Outbox, ThreadState } from "@codex/ui-model";
import { type Notification, type OpenedThread, type Turn, type TurnOverrides, UserError } from "@codex/protocol";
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
}

/** The thread that the chat is in, and the messages on their way to it. */
export class Conversation {
  /** What the next new thread starts with. */
  readonly launch: LaunchOptions;
  /** Null until the first thread is open. */
  state: ThreadState | null = null;
  readonly outbox: Outbox<Message>;
  /** To be sent when the turn ends, one turn each. */
  readonly queued: Message[] = [];
  readonly #chat: ConversationHost;
  /** Whether the messages that an interrupt takes back start the next turn. */
  #sendsWithdrawn = false;
  /** Settles when a thread is open. Messages wait for it, and so keep their order. */
  #ready: Promise<unknown>;
  #markReady: () => void = () => {};
  /** Notifications that came before the response which names their thread. */
  #early: Notification[] | null = null;

  constructor(chat: ConversationHost, launch: LaunchOptions) {
    this.#chat = chat;
    this.launch = { ...launch };
    this.outbox = new Outbox({
      client: chat.client,
      thread: () => this.current(),
      inputOf: messageInput,
      restore: (messages) => chat.composer.restore(messages),
    });
    this.#ready = new Promise<void>((resolve) => (this.#markReady = resolve));
  }

  get isBusy(): boolean {
    return Boolean(this.state?.activeTurn) || this.outbox.pending.size > 0;
  }

  async current(): Promise<ThreadState> {
    await this.#ready;
    if (!this.state) throw new UserError("No thread is open. Start one with /new.");
    return this.state;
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

  /** A stored thread goes on in its own folder, unless the user named another. */
  reopen(action: "resume" | "fork", threadId: string, cwd?: string, printedTurns?: number): Promise<void> {
    const params = { ...threadOptions(this.launch, ""), cwd, threadId };
    return this.#open(() => this.#chat.client.request(`thread/${action}`, params), printedTurns);
  }

  /** Goes on in a copy of this thread, with its settings, and without `beforeTurnId` and what follows. */
  async branch(options: { beforeTurnId?: string; ephemeral?: boolean } = {}): Promise<void> {
    const { id: threadId } = await this.current();
    await this.#open(() => this.#chat.client.request("thread/fork", { ...options, threadId, keepSettings: true }), 0);
  }

  /** Starts a turn, or steers the running one. A message that is refused goes back to the composer. */
  async send(message: Message): Promise<void> {
    try {
      await this.outbox.send(message);
    } catch (error) {
      this.#chat.composer.restore([message, ...(this.isBusy ? [] : this.queued.splice(0))]);
      this.#chat.report(error);
    }
  }

  /** Messages that were to steer the turn start the next one, or else go back to the composer. */
  interrupt({ sendsSteering = false } = {}): Promise<void> {
    this.#sendsWithdrawn = sendsSteering;
    return this.outbox.interrupt();
  }

  async update(overrides: TurnOverrides): Promise<void> {
    const { id: threadId } = await this.current();
    await this.#chat.client.request("thread/settings/update", { threadId, ...overrides });
  }

  async setMode(mode: "plan" | "default"): Promise<void> {
    await this.update(modeOverride(mode, (await this.current()).settings.model));
  }

  receive(notification: Notification): void {
    const { state } = this;
    const { method, params } = notification;
    if (this.#early) return void this.#early.push(notification);
    if (method === "configWarning") return this.#chat.notice("warning", params.summary);
    if (method === "warning" && (params.threadId ?? state?.id) === state?.id)
      return this.#chat.notice("warning", params.message);
    if (!state?.isAbout(notification)) return;
    this.#chat.transcript.apply(notification, state);
    state.apply(notification);
    const withdrawn = this.outbox.apply(notification);
    if (method === "turn/completed") this.#endTurn(params.turn, withdrawn);
  }

  #endTurn(turn: Turn, withdrawn: Message[]): void {
    const chat = this.#chat;
    if (this.#sendsWithdrawn && withdrawn.length > 0) {
      return chat.attempt(async () => {
        for (const message of withdrawn) await this.send(message);
      });
    }
    this.queued.unshift(...withdrawn);
    chat.afterTurn(turn, this.queued.length === 0);
    if (this.queued.length === 0) return;
    chat.attempt(() =>
      drainQueue(this.queued, turn.status === "completed", {
        isBusy: () => this.isBusy,
        submit: (message) => chat.submit(message),
        restore: (messages) => chat.composer.restore(messages),
      }),
    );
  }

  #open(request: () => Promise<OpenedThread>, printedTurns?: number): Promise<void> {
    const opening = this.#switchThread(request, printedTurns);
    this.#ready = opening.catch(() => {}).then(this.#markReady);
    return opening;
  }

  async #switchThread(request: () => Promise<OpenedThread>, printedTurns?: number): Promise<void> {
    const { client, transcript } = this.#chat;
    const previous = this.state;
    const early: Notification[] = [];
    this.#early = early;
    try {
      const opened = await request();
      this.state = new ThreadState(opened);
      transcript.replay(opened, printedTurns);
    } finally {
      this.#early = null;
      for (const notification of early) this.receive(notification);
    }
    const { id: threadId, opened } = this.state;
    if (previous && previous.id !== threadId) await client.request("thread/unsubscribe", { threadId: previous.id });
    for (const warning of launchWarnings(opened, this.launch)) this.#chat.notice("warning", warning);
    this.#chat.updateFooter();
  }
}
