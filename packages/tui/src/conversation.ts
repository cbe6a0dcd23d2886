import { setImmediate as nextTurnOfEventLoop } from "node:timers/promises";
import { type LaunchOptions, threadOptions } from "@codex/app-server-client";
import { launchWarnings, ThreadState } from "@codex/ui-model";
import { newId, type Notification, type OpenedThread, type Turn, type TurnOverrides, UserError } from "@codex/protocol";
import type { Chat } from "./chat.ts";
import { type Message, messageInput } from "./composer/draft.ts";

/** The thread that the chat is in, and the messages on their way to it. */
export class Conversation {
  /** What the next new thread starts with. */
  readonly launch: LaunchOptions;
  /** Null until the first thread is open. */
  state: ThreadState | null = null;
  /** Sent, and not yet taken up by the turn. By client id. */
  readonly pending = new Map<string, Message>();
  /** To be sent when the turn ends, one turn each. */
  readonly queued: Message[] = [];
  readonly #chat: Chat;
  /** The messages that the server has given to the running turn, by client id. */
  readonly #accepted = new Map<string, "starts" | "steers">();
  /** Those that an interrupt has taken back, and whether they are to start the next turn. */
  #withdrawn: { ids: string[]; sendsThem: boolean } | null = null;
  #endedTurnId: string | null = null;
  /** Settles when a thread is open. Messages wait for it, and so keep their order. */
  #ready: Promise<unknown>;
  #markReady: () => void = () => {};
  /** Notifications that came before the response which names their thread. */
  #early: Notification[] | null = null;

  constructor(chat: Chat, launch: LaunchOptions) {
    this.#chat = chat;
    this.launch = { ...launch };
    this.#ready = new Promise<void>((resolve) => (this.#markReady = resolve));
  }

  get isBusy(): boolean {
    return Boolean(this.state?.activeTurn) || this.pending.size > 0;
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

  /** A new thread opens in the default mode, in which it could change files that the user only wanted a plan for. */
  async keepingPlanMode(move: () => Promise<void>): Promise<void> {
    const { mode } = (await this.current()).settings;
    await move();
    if ((await this.current()).settings.mode !== mode) await this.setMode(mode);
  }

  /** Starts a turn, or steers the running one. A message that is refused goes back to the composer. */
  async send(message: Message): Promise<void> {
    const clientUserMessageId = newId();
    this.pending.set(clientUserMessageId, message);
    try {
      const { id: threadId, activeTurn } = await this.current();
      const params = { threadId, input: messageInput(message), clientUserMessageId };
      const { turn } = await this.#chat.client.request("turn/start", params);
      // From a remote server, the response and the turn's end can come in one read.
      if (turn.id === this.#endedTurnId) this.#chat.composer.restore(this.#takePending([clientUserMessageId]));
      else this.#accepted.set(clientUserMessageId, turn.id === activeTurn?.id ? "steers" : "starts");
    } catch (error) {
      this.pending.delete(clientUserMessageId);
      this.#chat.composer.restore([message, ...(this.isBusy ? [] : this.queued.splice(0))]);
      this.#chat.report(error);
    }
  }

  /** Messages that were to steer the turn start the next one, or else go back to the composer. */
  async interrupt({ sendsSteering = false } = {}): Promise<void> {
    const { id: threadId, activeTurn } = await this.current();
    if (!activeTurn) return;
    const ids = [...this.pending.keys()].filter((id) => this.#accepted.get(id) === "steers");
    this.#withdrawn = { ids, sendsThem: sendsSteering };
    const params = { threadId, turnId: activeTurn.id, ...(ids.length > 0 && { withdrawMessages: ids }) };
    // It fails only if the turn has just ended by itself.
    await this.#chat.client.request("turn/interrupt", params).catch(() => {});
  }

  async update(overrides: TurnOverrides): Promise<void> {
    const { id: threadId } = await this.current();
    await this.#chat.client.request("thread/settings/update", { threadId, ...overrides });
  }

  async setMode(mode: "plan" | "default"): Promise<void> {
    const state = await this.current();
    await this.update({ collaborationMode: { mode, settings: { model: state.settings.model } } });
    // A thread that was opened again may be in that mode already, and then no notification says so.
    state.settings = { ...state.settings, mode };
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
    if (method === "item/completed" && params.item.type === "userMessage")
      this.pending.delete(params.item.clientId ?? "");
    if (method === "turn/completed") this.#endTurn(params.turn);
  }

  #takePending(ids: string[]): Message[] {
    const messages = ids.flatMap((id) => this.pending.get(id) ?? []);
    for (const id of ids) this.pending.delete(id);
    return messages;
  }

  #endTurn(turn: Turn): void {
    const { ids = [], sendsThem = false } = this.#withdrawn ?? {};
    const messages = this.#takePending(ids);
    // What else the turn never took up was refused, as by a hook.
    this.#chat.composer.restore(this.#takePending([...this.#accepted.keys()]));
    this.#accepted.clear();
    this.#endedTurnId = turn.id;
    this.#withdrawn = null;
    if (sendsThem && messages.length > 0) {
      return this.#chat.attempt(async () => {
        for (const message of messages) await this.send(message);
      });
    }
    this.queued.unshift(...messages);
    this.#chat.afterTurn(turn);
  }

  /** After a turn that did not complete, the user may want something else, so queued messages go back to them. */
  continueQueue(lastTurnCompleted: boolean): void {
    if (!lastTurnCompleted) return this.#chat.composer.restore(this.queued.splice(0));
    const next = this.queued.shift();
    if (next) this.#chat.attempt(() => this.#runQueued(next));
  }

  /** A command such as `/status` starts no turn, whose end would take the queue further. */
  async #runQueued(message: Message): Promise<void> {
    const succeeded = await this.#chat.submit(message);
    if (this.queued.length === 0 || this.isBusy) return;
    // A turn is announced just after the response to its request, and so before the response to another.
    await nextTurnOfEventLoop();
    await this.#chat.client.request("thread/loaded/list", {});
    if (!this.isBusy) this.continueQueue(succeeded);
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
    this.#chat.attempt(() => this.#chat.footer.update());
  }
}
