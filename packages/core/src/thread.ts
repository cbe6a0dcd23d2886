import { setImmediate as nextTurnOfEventLoop } from "node:timers/promises";
import type { Config } from "@codex/config";
import {
  type HistoryItem,
  type ThreadTokenUsage,
  type Turn,
  type TurnError,
  type TurnOverrides,
  UserError,
  type UserInput,
} from "@codex/protocol";
import { resolveConfinement } from "@codex/sandboxing";
import { previewOf, type ThreadRecorder, type ThreadSummary } from "@codex/state";
import { builtinTools, type CommandSessions, type Tool } from "@codex/tools";
import { History } from "./history.ts";
import { ModelLine } from "./model-line.ts";
import { builtInInstructions } from "./prompt/base-instructions.ts";
import { contextSections } from "./prompt/context.ts";
import { environmentText } from "./prompt/environment.ts";
import { readUserInstructions } from "./prompt/user-instructions.ts";
import { userMessage } from "./prompt/user-message.ts";
import type { Services } from "./services.ts";
import { type ThreadSettings, withOverrides } from "./settings.ts";
import type { ThreadChannel } from "./thread-channel.ts";
import { Approvals } from "./tools/approvals.ts";
import { commandSessions } from "./tools/command-sessions.ts";
import { toolSet } from "./tools/tool-set.ts";
import { ActiveTurn } from "./turn/active-turn.ts";
import type { Task, TurnContext } from "./turn/context.ts";
import { converse, recordQueuedInput } from "./turn/converse.ts";
import { turnError } from "./turn/turn-error.ts";
import { UsageMeter } from "./usage-meter.ts";

/** A reply that comes sooner than this needs no shell, and a slower one hides the time that a login profile takes. */
const SHELL_WARM_DELAY_MS = 100;

export interface ThreadParts {
  services: Services;
  channel: ThreadChannel;
  /** Null for an ephemeral thread. */
  recorder: ThreadRecorder | null;
  summary: ThreadSummary;
  config: Config;
  settings: ThreadSettings;
  /** Null for the built-in ones. */
  baseInstructions: string | null;
  developerInstructions: string | null;
  history: HistoryItem[];
  usage: ThreadTokenUsage | null;
}

export interface NewMessage {
  input: UserInput[];
  clientUserMessageId?: string | null;
}

export interface TurnRequest extends NewMessage, TurnOverrides {
  outputSchema?: Record<string, unknown> | null;
}

/** One loaded conversation. It runs one turn at a time. */
export class CodexThread {
  readonly id: string;
  readonly channel: ThreadChannel;
  readonly config: Config;
  readonly summary: ThreadSummary;
  readonly usage: UsageMeter;
  readonly #parts: Omit<ThreadParts, "history">;
  readonly #history: History;
  readonly #line: ModelLine;
  readonly #commands: CommandSessions;
  readonly #tools: Tool[];
  readonly #approvals = new Approvals();
  #settings: ThreadSettings;
  #active: { turn: ActiveTurn; done: Promise<void> } | null = null;
  #closed = false;

  constructor({ history, ...parts }: ThreadParts) {
    const { services, config, recorder } = parts;
    this.#parts = parts;
    this.id = parts.summary.meta.id;
    this.channel = parts.channel;
    this.config = config;
    this.summary = parts.summary;
    this.usage = new UsageMeter(parts.usage, recorder);
    this.#settings = parts.settings;
    this.#history = new History(history, recorder);
    this.#commands = commandSessions(services, config, { CODEX_THREAD_ID: this.id });
    this.#tools = builtinTools(this.#commands);
    const { codexHome, env } = services;
    this.#line = new ModelLine({ codexHome, env, contextWindow: config.model_context_window });
    this.#line.warm(this.#settings.provider);
  }

  get settings(): ThreadSettings {
    return this.#settings;
  }

  get activeTurn(): ActiveTurn | null {
    return this.#active?.turn ?? null;
  }

  /** Grows whenever the rollout does. */
  get recordCount(): number {
    return this.#parts.recorder?.count ?? 0;
  }

  /** The instruction files that the next turn will use. */
  instructionSources(): string[] {
    const { files } = readUserInstructions(this.#settings.cwd, this.#parts.services.codexHome, this.config);
    return files.map(({ path }) => path);
  }

  /** Starts a turn, or adds the message to the running one, in which case new settings wait for the next. */
  async send(request: TurnRequest): Promise<Turn> {
    const settings = withOverrides(this.#settings, request);
    const message = await userMessage(request.input, settings.cwd, request.clientUserMessageId ?? null);
    while (this.#active?.turn.takesInput === false) await this.#active.done;
    this.#settings = settings;
    const outputSchema = request.outputSchema ?? undefined;
    const turn = this.activeTurn ?? this.#begin((context) => converse({ ...context, outputSchema }));
    turn.queued.push(message);
    this.#notePreview(request.input);
    return turn.inProgress();
  }

  async steer(turnId: string, { input, clientUserMessageId }: NewMessage): Promise<void> {
    const message = await userMessage(input, this.#settings.cwd, clientUserMessageId ?? null);
    const turn = this.#running(turnId);
    if (!turn.takesInput) throw new UserError(`Turn ${turnId} is ending. Start a new one.`);
    turn.queued.push(message);
  }

  interrupt(turnId: string): void {
    this.#running(turnId).interrupt();
  }

  /** Ends the turn and every command, and gives up the rollout. */
  async close(): Promise<void> {
    this.#closed = true;
    this.activeTurn?.interrupt();
    await Promise.all([this.#active?.done, this.#commands.stopAll()]);
    await this.#line.close();
    this.#parts.recorder?.close();
  }

  #running(turnId: string): ActiveTurn {
    const turn = this.activeTurn;
    if (turn?.id === turnId) return turn;
    throw new UserError(
      `Turn ${turnId} is not running. ${turn ? `The active turn is ${turn.id}.` : "There is no active turn."}`,
    );
  }

  #notePreview(input: UserInput[]): void {
    this.summary.updatedAtMs = Date.now();
    this.summary.preview ??= previewOf(input);
  }

  #begin(task: Task): ActiveTurn {
    if (this.#closed) throw new UserError(`Thread ${this.id} has been closed. Resume it first.`);
    const turn = new ActiveTurn(this.channel, this.#parts.recorder);
    this.#active = { turn, done: this.#run(turn, this.#settings, task) };
    return turn;
  }

  async #run(turn: ActiveTurn, settings: ThreadSettings, task: Task): Promise<void> {
    const { recorder, services } = this.#parts;
    // Whoever asked for the turn hears its id before its first event.
    await nextTurnOfEventLoop();
    recorder?.turnStarted(turn.inProgress(), { ...settings, modelProvider: settings.provider.id });
    this.channel.setBusy(true);
    this.channel.notify("turn/started", { threadId: this.id, turn: turn.inProgress() });
    const shellTimer = setTimeout(() => services.shell.warm(), SHELL_WARM_DELAY_MS);

    let error: TurnError | null = null;
    try {
      await task(await this.#context(turn, settings));
    } catch (thrown) {
      error = turnError(thrown, this.channel);
      this.channel.notify("error", { ...turn.ref, error, willRetry: false });
    }

    clearTimeout(shellTimer);
    recordQueuedInput({ turn, history: this.#history });
    const ended = turn.ended(error);
    recorder?.turnEnded(ended);
    this.channel.log(
      "info",
      `Turn ${turn.id} on ${settings.provider.id}/${settings.model}: ${ended.status} in ${ended.durationMs} ms.`,
    );
    this.#active = null;
    this.channel.setBusy(false);
    this.channel.notify("turn/completed", { threadId: this.id, turn: ended });
  }

  async #context(turn: ActiveTurn, settings: ThreadSettings): Promise<TurnContext> {
    const { services, config, baseInstructions, developerInstructions } = this.#parts;
    const { codexHome, env } = services;
    const confinement = resolveConfinement(settings.sandbox, { cwd: settings.cwd, codexHome, env });
    const tools = toolSet(this.#tools, config, settings);
    const userInstructions = readUserInstructions(settings.cwd, codexHome, config);
    for (const warning of userInstructions.warnings) this.channel.warnOnce(warning);
    const sections = contextSections({
      settings,
      developerInstructions,
      userInstructions,
      offersPatchTool: tools.offered.some(({ name }) => name === "apply_patch"),
      environment: environmentText(settings, confinement, services.shell.shell),
    });
    return {
      turn,
      config,
      settings,
      confinement,
      connection: await this.#line.to(settings.provider),
      instructions: baseInstructions ?? builtInInstructions(settings.provider),
      sections,
      history: this.#history,
      tools,
      approvals: this.#approvals,
      usage: this.usage,
    };
  }
}
