import { shellArgv } from "@codex/host";
import { clockMs, type Confinement } from "@codex/protocol";
import { type CallContext, commandItem, type CommandSession, type CommandSessions } from "@codex/tools";
import { Backlog } from "./backlog.ts";

const FLOOD = { lines: 10_000, characters: 1_000_000, windowMs: 10_000 };

export interface MonitorOptions {
  command: string;
  description: string;
  timeoutMs: number | undefined;
}

export interface MonitorUpdate {
  id: number;
  description: string;
  lines: string[];
  /** How it ended, if it has. */
  ending: string | null;
}

/** One watched command. It is one of the thread's commands, so whatever lists or stops those covers it. */
export class Monitor {
  readonly id: number;
  readonly options: MonitorOptions;
  lineCount = 0;
  ending: string | null = null;
  /** An end that somebody asked for is no reason to wake the thread. */
  #wasStopped = false;
  readonly #backlog = new Backlog();
  readonly #commands: CommandSessions;
  readonly #onUpdate: () => void;
  #session: CommandSession | null = null;
  #window = { startedAt: 0, lines: 0, characters: 0 };
  #flooded = false;

  constructor(commands: CommandSessions, options: MonitorOptions, onUpdate: () => void) {
    this.id = commands.newId();
    this.options = options;
    this.#commands = commands;
    this.#onUpdate = onUpdate;
  }

  get hasUpdate(): boolean {
    return !this.#backlog.isEmpty || this.ending !== null;
  }

  get wakes(): boolean {
    return this.hasUpdate && !this.#wasStopped;
  }

  async start(confinement: Confinement | null, context: CallContext): Promise<void> {
    const { callId, cwd, signal } = context;
    const { command, description, timeoutMs } = this.options;
    const item = commandItem(callId, `${command} # monitor: ${description}`, cwd, []);
    const argv = shellArgv(this.#commands.shell, command);
    const onOutput = (text: string): void => this.#onOutput(text);
    const escalated = confinement === context.confinement ? undefined : command;
    const options = { id: this.id, item, argv, cwd, confinement, tty: false, timeoutMs, onOutput, escalated };
    const session = await this.#commands.start(options, true, signal);
    this.#session = session;
    if (this.#flooded) void session.stop();
    void session.finalItem.then(({ exitCode }) => this.#end(session, exitCode));
  }

  async stop(): Promise<void> {
    await this.#session?.stop("The monitor was stopped.");
  }

  takeUpdate(): MonitorUpdate {
    return { id: this.id, description: this.options.description, lines: this.#backlog.take(), ending: this.ending };
  }

  #onOutput(text: string): void {
    if (this.#flooded) return;
    const lines = this.#backlog.append(text);
    const now = clockMs();
    if (now - this.#window.startedAt > FLOOD.windowMs) this.#window = { startedAt: now, lines: 0, characters: 0 };
    this.lineCount += lines;
    this.#window.lines += lines;
    this.#window.characters += text.length;
    this.#flooded = this.#window.lines > FLOOD.lines || this.#window.characters > FLOOD.characters;
    if (this.#flooded) void this.#session?.stop();
    if (lines > 0) this.#onUpdate();
  }

  #end(session: CommandSession, exitCode: number | null): void {
    this.#backlog.append("\n");
    this.#commands.reported(session);
    this.#wasStopped = session.stopNote !== null && !session.timedOut;
    this.ending = this.#flooded
      ? "It printed too much and was stopped. Filter its output, for example with grep --line-buffered."
      : (session.stopNote ?? `The command exited with code ${exitCode}.`);
    this.#onUpdate();
  }
}
