import { setImmediate as nextTurnOfEventLoop } from "node:timers/promises";
import type { Extension, ThreadPort } from "@codex/extension";
import {
  type HistoryItem,
  type ItemOf,
  ownInput,
  type ReviewTarget,
  textMessage,
  type Turn,
  type TurnError,
  type TurnLimits,
  type TurnOverrides,
  UserError,
  type UserInput,
} from "@codex/protocol";
import { previewOf, type StoredThread, type ThreadRecorder, type ThreadSummary } from "@codex/state";
import { builtinTools, type CommandSessions } from "@codex/tools";
import { History, maskedPast } from "./history.ts";
import { ModelConnections } from "./model-connections.ts";
import { Participants } from "./participants.ts";
import type { Guard } from "./policy/guard.ts";
import { readUserInstructions } from "./prompt/user-instructions.ts";
import { userMessage } from "./prompt/user-message.ts";
import { Secrets } from "./secrets/secrets.ts";
import type { Services } from "./services.ts";
import {
  readOnly,
  sandboxKey,
  settingsToStore,
  settingsView,
  type ThreadSettings,
  withNamedModel,
  withOverrides,
} from "./settings.ts";
import { compact } from "./tasks/compact.ts";
import { reviewRequest } from "./tasks/review-request.ts";
import { review } from "./tasks/review.ts";
import { runUntilDetached, userShellNote } from "./tasks/user-shell.ts";
import type { ThreadChannel } from "./thread-channel.ts";
import { threadPort, type ThreadState } from "./thread-port.ts";
import { type ThreadSetup, withCurrentProviders } from "./thread-setup.ts";
import { Approvals } from "./tools/approvals.ts";
import { HostApprovals } from "./tools/host-approvals.ts";
import { commandSessions, stopCommandsBeyondSandbox } from "./tools/command-sessions.ts";
import { ActiveTurn, type TurnKind } from "./turn/active-turn.ts";
import { buildContext, guardOf, type ThreadResources } from "./turn/build-context.ts";
import type { TurnContext } from "./turn/context.ts";
import { runTurnLoop } from "./turn/turn-loop.ts";
import { recordUnsentMessages } from "./turn/messages.ts";
import { runTurn, type Task } from "./turn/run-turn.ts";
import { toolsUsedIn } from "./tools/tool-search.ts";
import { UsageMeter } from "./usage-meter.ts";

export interface ThreadParts {
  services: Services;
  extensions: Extension[];
  origin: ThreadPort["origin"];
  mainThreadId?: ThreadPort["mainThreadId"];
  channel: ThreadChannel;
  /** Null for an ephemeral thread. */
  recorder: ThreadRecorder | null;
  summary: ThreadSummary;
  setup: ThreadSetup;
  past: Pick<StoredThread, "history" | "prefixes" | "usage" | "seenFiles"> | undefined;
}

export interface NewMessage {
  input: UserInput[];
  clientUserMessageId?: string | null;
  attachFiles?: boolean | null;
}

export interface TurnRequest extends NewMessage, TurnOverrides {
  outputSchema?: Record<string, unknown> | null;
  limits?: TurnLimits | null;
  /** Set where the message is not the user's own. */
  origin?: ItemOf<"userMessage">["origin"];
}

/** One loaded conversation. It runs one turn at a time. */
export class CodexThread implements ThreadState {
  readonly id: string;
  readonly channel: ThreadChannel;
  readonly recorder: ThreadRecorder | null;
  readonly summary: ThreadSummary;
  readonly usage: UsageMeter;
  readonly history: History;
  readonly secrets: Secrets;
  readonly commands: CommandSessions;
  readonly participants: Participants;
  readonly #services: Services;
  readonly #resources: ThreadResources;
  #setup: ThreadSetup;
  #active: { turn: ActiveTurn; done: Promise<void> } | null = null;
  #lastTurn: Turn | null = null;
  #closed = false;

  constructor({
    services,
    extensions,
    origin,
    mainThreadId = null,
    channel,
    recorder,
    summary,
    setup,
    past,
  }: ThreadParts) {
    const { history = [], usage = null } = past ?? {};
    const { config } = setup.loaded;
    this.id = summary.meta.id;
    this.channel = channel;
    this.recorder = recorder;
    channel.recorder = recorder;
    this.summary = summary;
    this.usage = new UsageMeter(usage, recorder);
    this.secrets = new Secrets(services, () => this.#setup);
    this.#setup = setup;
    this.history = new History(maskedPast({ ...past, history }, this), recorder, this.secrets);
    this.commands = commandSessions(
      services,
      config,
      { CODEX_THREAD_ID: this.id },
      {
        onNotice: (text) => channel.warnOnce(text),
        mask: (text) => this.secrets.maskSaved(text),
      },
    );
    this.#services = services;
    this.participants = new Participants(extensions, threadPort(this, { origin, mainThreadId }), channel);
    this.#resources = {
      services,
      sandbox: this.commands.sandbox,
      currentSettings: () => this.settings,
      connections: new ModelConnections({ ...services, threadId: this.id }),
      history: this.history,
      secrets: this.secrets,
      approvals: new Approvals(services.codexHome),
      participants: this.participants,
      usage: this.usage,
      builtinTools: builtinTools(this.commands),
      loadedTools: toolsUsedIn(this.history),
    };
    this.commands.sandbox.hosts.approver = new HostApprovals(this, services.codexHome);
    this.#resources.connections.warm(setup.settings, config);
  }

  get setup(): ThreadSetup {
    return this.#setup;
  }

  get settings(): ThreadSettings {
    return this.#setup.settings;
  }

  get activeTurn(): ActiveTurn | null {
    return this.#active?.turn ?? null;
  }

  get latestTurnId(): string | null {
    return this.activeTurn?.id ?? this.#lastTurn?.id ?? null;
  }

  /** The instruction files that the next turn will use. */
  instructionSources(): string[] {
    const { files } = readUserInstructions(this.settings.cwd, this.#services.codexHome, this.#setup.loaded);
    return files.map(({ path }) => path);
  }

  /** A running turn keeps the setup that it began with, except for its permissions. */
  reconfigure(setup: ThreadSetup): void {
    const before = JSON.stringify(settingsView(this.settings));
    const threadSettings = settingsView(setup.settings);
    if (!this.summary.meta.parent) setup.grants.dropIfChanged(this.settings, setup.settings);
    const hadPermissions = sandboxKey(this.settings);
    this.#setup = setup;
    if (sandboxKey(setup.settings) !== hadPermissions) void stopCommandsBeyondSandbox(this);
    if (JSON.stringify(threadSettings) === before) return;
    this.recorder?.settingsChanged(settingsToStore(setup));
    this.channel.notify("thread/settings/updated", { threadId: this.id, threadSettings });
  }

  async updateSettings(overrides: TurnOverrides): Promise<void> {
    const settings = await this.#settingsWith(overrides);
    this.reconfigure({ ...this.#setup, settings });
  }

  /** What a turn that began now would work with. */
  idleContext(): Promise<TurnContext> {
    return this.#context(new ActiveTurn("chat", this.channel, null));
  }

  /** Starts a turn, or adds the message to the running one. */
  async send(request: TurnRequest): Promise<Turn> {
    const settings = await this.#settingsWith(request);
    const message = await userMessage(request.input, settings.cwd, request.clientUserMessageId ?? null);
    if (request.origin) message.item.origin = request.origin;
    await this.#awaitInterruptedTurn();
    this.reconfigure({ ...this.#setup, settings });
    const steers = this.activeTurn !== null;
    const outputSchema = request.outputSchema ?? undefined;
    const turn =
      this.activeTurn ??
      this.#begin("chat", async (begun) =>
        runTurnLoop(await buildContext(begun, this.#setup, this.#resources, outputSchema)),
      );
    if (request.limits) turn.setLimits(request.limits);
    turn.enqueue({ ...message, attachesFiles: request.attachFiles ?? false }, { steers });
    const preview = previewOf(ownInput(message.item));
    turn.prompt ||= preview;
    this.summary.preview ??= preview;
    return turn.inProgress();
  }

  async steer(turnId: string, { input, clientUserMessageId, attachFiles }: NewMessage): Promise<void> {
    const message = await userMessage(input, this.settings.cwd, clientUserMessageId ?? null);
    const turn = this.#running(turnId);
    if (turn.signal.aborted) throw new UserError(`Turn ${turnId} is ending. Start a new one.`);
    if (turn.kind === "review" || turn.kind === "compact") {
      throw new UserError(
        `A ${turn.kind} turn cannot be steered. Send the message with turn/start, and it is answered afterwards.`,
      );
    }
    turn.enqueue({ ...message, attachesFiles: attachFiles ?? false }, { steers: true });
  }

  /** `withdrawn` names waiting messages by their client id. The others stay in the thread, unanswered. */
  interrupt(turnId: string, withdrawn: string[] = []): void {
    const turn = this.#running(turnId);
    turn.dequeue(({ item }) => withdrawn.some((id) => id === item.clientId));
    turn.interrupt();
  }

  async compact(focus?: string): Promise<void> {
    await this.whenIdle("compact it");
    if (this.history.items.length === 0) throw new UserError("There is nothing to compact yet.");
    this.#begin("compact", async (turn) => compact(await this.#context(turn), focus));
  }

  async review(target: ReviewTarget, limits: TurnLimits, needsFindings: boolean): Promise<Turn> {
    const request = await reviewRequest(target, this.settings.cwd);
    const { loaded } = this.#setup;
    const settings = await withNamedModel(
      { ...this.settings, mode: "default" },
      { model: loaded.config.review_model },
      loaded,
      this.#services,
    );
    await this.whenIdle("start a review");
    const setup = { ...this.#setup, dynamicTools: [], settings: readOnly(settings) };
    this.summary.preview ??= `Review: ${request.hint}`;
    const turn = this.#begin("review", async (begun) =>
      review(await this.#context(begun, setup), request, needsFindings),
    );
    turn.setLimits(limits);
    return turn.inProgress();
  }

  /** Runs beside the active turn, or in a turn of its own. */
  async runShell(command: string, timeoutMs: number): Promise<void> {
    await this.#awaitInterruptedTurn();
    const task: Task = async (turn) => {
      this.secrets.noteCommand(command);
      const request = { command, timeoutMs, cwd: this.settings.cwd, confinement: null };
      const report = (item: ItemOf<"commandExecution">): void => {
        this.secrets.noteCommand(command);
        this.history.addBetweenSteps(userShellNote(command, item));
      };
      await this.commands.sandbox.withAgreedChanges(() => runUntilDetached(request, turn, this.commands, report));
    };
    if (this.activeTurn) this.activeTurn.runInBackground(task(this.activeTurn));
    else this.#begin("shell", task);
  }

  /** Starts a turn that runs `task` in place of the turn loop. Throws a `UserError` if the thread is busy. */
  async startTask(kind: TurnKind, task: Task): Promise<ActiveTurn> {
    await this.whenIdle("try again");
    return this.#begin(kind, task);
  }

  guard(): Guard {
    return guardOf(this.#setup, this.#services);
  }

  /** Waits for the running turn. Null if this thread has had none since it was loaded. */
  async lastTurn(): Promise<Turn | null> {
    await this.#active?.done;
    return this.#lastTurn;
  }

  inject(items: HistoryItem[]): void {
    for (const item of items) this.history.addBetweenSteps(item);
    if (!this.#active) this.history.settle();
  }

  /** Has the model answer an event that is not from the user. After an interrupt it waits for the next turn. */
  wake(text: string): void {
    if (this.#closed) return;
    this.inject([textMessage("user", text)]);
    // A sub-agent works only when its parent asks, so that an interrupt, the limits and undo reach all that it does.
    if (this.summary.meta.parent && !this.activeTurn) return;
    const turn = this.activeTurn ?? this.#begin("chat", async (begun) => runTurnLoop(await this.#context(begun)));
    turn.hasPendingEvent = true;
  }

  /** Throws a `UserError` if a turn is running and has not been interrupted. */
  async whenIdle(purpose: string): Promise<void> {
    await this.#awaitInterruptedTurn();
    if (this.#active)
      throw new UserError(`The thread is busy. Wait for its turn to end, or interrupt it, then ${purpose}.`);
  }

  /** Resolves once no turn is running. */
  async stopTurn(): Promise<void> {
    this.activeTurn?.interrupt();
    await this.#awaitInterruptedTurn();
  }

  /** Ends the turn and every command, and gives up the rollout. */
  async close(): Promise<void> {
    this.#closed = true;
    await Promise.all([this.stopTurn(), this.commands.stopAll()]);
    await this.commands.close();
    await this.participants.each((each) => each.close?.());
    await this.#resources.connections.close();
    this.recorder?.close();
  }

  async #settingsWith(overrides: TurnOverrides): Promise<ThreadSettings> {
    if (overrides.model ?? overrides.modelProvider) {
      const loaded = await withCurrentProviders(this.#setup, this.#services);
      this.#setup = { ...this.#setup, loaded };
    }
    return withOverrides(this.settings, overrides, this.#setup.loaded, this.#services);
  }

  async #awaitInterruptedTurn(): Promise<void> {
    while (this.#active?.turn.signal.aborted) await this.#active.done;
  }

  #running(turnId: string): ActiveTurn {
    const turn = this.activeTurn;
    if (turn?.id === turnId) return turn;
    throw new UserError(
      `Turn ${turnId} is not running. ${turn ? `The active turn is ${turn.id}.` : "There is no active turn."}`,
    );
  }

  #begin(kind: TurnKind, task: Task): ActiveTurn {
    if (this.#closed) throw new UserError(`Thread ${this.id} has been closed. Resume it first.`);
    const turn = new ActiveTurn(kind, this.channel, this.recorder);
    this.summary.updatedAtMs = Date.now();
    this.#active = { turn, done: this.#run(turn, task) };
    return turn;
  }

  async #run(turn: ActiveTurn, task: Task): Promise<void> {
    // Lets the response with the turn's id go out before the turn's first event.
    await nextTurnOfEventLoop();
    const { settings } = this;
    this.recorder?.turnStarted(turn.inProgress(), settingsToStore(this.#setup));
    this.usage.beginTurn();
    this.channel.setBusy(true);
    this.channel.notify("turn/started", { threadId: this.id, turn: turn.inProgress() });
    const end = (error: TurnError | null): void => this.#end(turn, error);
    const allowsLoginShell = this.#setup.loaded.config.allow_login_shell ?? true;
    await runTurn({ turn, task, settings, allowsLoginShell, end, context: () => this.#context(turn) }, this.#resources);
  }

  #end(turn: ActiveTurn, error: TurnError | null): void {
    recordUnsentMessages({ turn, history: this.history }, this.participants);
    const ended = turn.ended(error);
    this.recorder?.turnEnded(ended);
    this.channel.log(
      "info",
      `Turn ${turn.id} (${turn.kind}, ${this.settings.model}): ${ended.status} in ${ended.durationMs} ms.`,
    );
    this.#flushState();
    this.#active = null;
    this.#lastTurn = ended;
    this.channel.setBusy(false);
    this.channel.notify("turn/completed", { threadId: this.id, turn: ended });
  }

  /** Indexes the thread and flushes the log after each turn, so that nothing is lost if the terminal is then closed. */
  #flushState(): void {
    const { store, log } = this.#services;
    const { meta, preview, path } = this.summary;
    if (path && preview && !this.#lastTurn) store.index({ meta, preview, model: this.settings.model });
    log.flush();
  }

  #context(turn: ActiveTurn, setup = this.#setup): Promise<TurnContext> {
    return buildContext(turn, setup, this.#resources);
  }
}
