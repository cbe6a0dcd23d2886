import { type Confinement, unlessAborted } from "@codex/protocol";
import { networkVariables, Sandbox, StartError } from "@codex/sandboxing";
import { SavedLogs } from "../logs/saved-logs.ts";
import { ToolError } from "../tool.ts";
import { CommandSession, type SessionOptions } from "./session.ts";
import type { ShellEnvironment } from "./shell-environment.ts";
import { commandVariables, outsideVariables, type VariableRules } from "./variables.ts";

export interface CommandSessionsOptions extends VariableRules {
  environment: ShellEnvironment;
  allowsLogin?: boolean;
  limits?: CallLimits;
  /** Hides secrets in output that is saved to a file. */
  mask?(text: string): string;
  /** Called with a message about the changes that the sandbox has reverted. */
  onNotice?(text: string): void;
}

/** The user's bounds on what one call may ask for. */
export interface CallLimits {
  outputTokens?: number;
  waitMs?: number;
}

const ABORTED = "The command was aborted before it started.";
const MAX_SESSIONS = 64;
const [LOWEST_ID, ID_COUNT] = [1000, 99_000];

/** One thread's commands. */
export class CommandSessions {
  readonly sandbox: Sandbox;
  readonly logs: SavedLogs;
  readonly #options: CommandSessionsOptions;
  /** The commands that are running, or whose end the model has not been told. */
  readonly #sessions = new Map<number, CommandSession>();
  /** Commands that have ended but left background processes. */
  readonly #lingering = new Set<CommandSession>();
  readonly #variables = new WeakMap<NodeJS.ProcessEnv, NodeJS.ProcessEnv>();
  #stopper = new AbortController();
  /** Ids start at a random number, so that an id from before a resume is unlikely to name a new command. */
  #idCounter = Math.floor(Math.random() * ID_COUNT);

  constructor(options: CommandSessionsOptions) {
    this.#options = options;
    this.logs = new SavedLogs((text) => options.mask?.(text) ?? text);
    this.sandbox = new Sandbox({ env: options.environment.inherited, onNotice: (text) => options.onNotice?.(text) });
  }

  get shell(): string {
    return this.#options.environment.shell;
  }

  get userShell(): string {
    return this.#options.environment.userShell;
  }

  get codexHome(): string {
    return this.#options.environment.codexHome;
  }

  get limits(): CallLimits {
    return this.#options.limits ?? {};
  }

  newId(): number {
    const id = LOWEST_ID + (this.#idCounter++ % ID_COUNT);
    return this.#sessions.has(id) ? this.newId() : id;
  }

  /** The variables that a command gets, with or without what the login profile sets. */
  async variables(login: boolean): Promise<NodeJS.ProcessEnv> {
    const { environment, allowsLogin = true } = this.#options;
    const source = login && allowsLogin ? await environment.login() : environment.inherited;
    const variables = this.#variables.get(source) ?? commandVariables(source, this.#options);
    this.#variables.set(source, variables);
    return variables;
  }

  /** `escalated` is the script of a command that a rule or an approval lets out of the thread's sandbox. */
  async start(
    { escalated, ...options }: Omit<SessionOptions, "env" | "sandbox" | "signal"> & { escalated?: string | undefined },
    login: boolean,
    signal: AbortSignal,
  ): Promise<CommandSession> {
    const stopped = this.#stopper.signal;
    const env = await unlessAborted(this.variables(login), signal).catch(() => null);
    if (!env || signal.aborted || stopped.aborted) throw new ToolError(ABORTED);
    this.#makeRoom();
    try {
      const offline = networkVariables(options.confinement);
      const variables = outsideVariables({ ...options, escalated, env }, this.codexHome);
      const session = await CommandSession.start({
        ...options,
        sandbox: this.sandbox,
        signal: AbortSignal.any([signal, stopped]),
        env: { ...variables, ...offline, PWD: options.cwd },
      });
      this.#sessions.set(session.id, session);
      if (stopped.aborted) await session.stop();
      return session;
    } catch (error) {
      if (signal.aborted || stopped.aborted) throw new ToolError(ABORTED);
      throw error instanceof StartError ? new ToolError(error.message) : error;
    }
  }

  /** The commands that are running, and those that have left a job in the background. */
  running(): CommandSession[] {
    return [...this.#sessions.values(), ...this.#lingering].filter(
      (session) => session.running || session.hasLeftovers(),
    );
  }

  get(id: number): CommandSession {
    const session = this.#sessions.get(id);
    if (session) return session;
    const open = this.#sessions.size > 0 ? `Open sessions: ${[...this.#sessions.keys()].join(", ")}.` : "None is open.";
    throw new ToolError(`There is no session ${id}; its command may have ended. ${open}`);
  }

  /** Call when the model has been told of the session's state. One that has ended is then closed. */
  reported(session: CommandSession): void {
    if (session.running) return;
    this.#sessions.delete(session.id);
    this.#lingering.add(session);
    for (const ended of this.#lingering) if (!ended.hasLeftovers()) this.#lingering.delete(ended);
  }

  /** Ends every command, and the background processes that earlier ones left. New commands can start afterwards. */
  async stopAll(): Promise<void> {
    this.#stopper.abort();
    this.#stopper = new AbortController();
    const sessions = [...this.#sessions.values(), ...this.#lingering];
    this.#lingering.clear();
    await Promise.all(sessions.map((session) => session.stop("The command was stopped.")));
  }

  /** Ends the model's commands that have rights which `confinement` no longer gives. Gives their command lines. */
  async stopBeyond(confinement: Confinement | null): Promise<string[]> {
    const sessions = this.running().filter((each) => each.item.source !== "userShell" && each.exceeds(confinement));
    await Promise.all(
      sessions.map((session) => session.stop("The user narrowed the sandbox, which ended the command.")),
    );
    return sessions.map(({ item }) => item.command);
  }

  async close(): Promise<void> {
    await this.stopAll();
    this.logs.close();
    await this.sandbox.close();
  }

  #makeRoom(): void {
    if (this.#sessions.size < MAX_SESSIONS) return;
    const ended = [...this.#sessions.values()].find((session) => !session.running);
    if (!ended) {
      throw new ToolError(`${MAX_SESSIONS} commands are running. End one first: send it "\\u0003" with write_stdin.`);
    }
    this.reported(ended);
  }
}
