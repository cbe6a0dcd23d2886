import { awakeMs, type Confinement, errorMessage, type ItemOf } from "@codex/protocol";
import { allowsMore, type ProcessOptions, type RunningProcess, type Sandbox, startProcess } from "@codex/sandboxing";
import { present, type Presentation } from "../logs/present.ts";
import { ToolError, type ToolResult } from "../tool.ts";
import { IdleDetector, type Wait } from "./idle-detector.ts";
import { SessionOutput } from "./session-output.ts";

type CommandItem = ItemOf<"commandExecution">;

export interface SessionOptions extends Pick<
  ProcessOptions,
  "argv" | "cwd" | "env" | "confinement" | "onlyReads" | "signal"
> {
  sandbox: Sandbox;
  id: number;
  item: CommandItem;
  tty: boolean;
  timeoutMs: number | undefined;
  onOutput: (text: string) => void;
  /** Its caller needs the exit code, so it cannot go to the background. */
  mustEnd?: boolean;
}

const TERMINAL_SIZE = { columns: 120, rows: 40 };
/** As `timeout(1)` has it. */
const TIMEOUT_EXIT_CODE = 124;
const OBSERVE_MS = 250;
const CTRL_C = "\x03";
const LAST_OUTPUT_LENGTH = 2000;
const DETACHED_NOTE =
  "The user sent this command to the background, where it goes on with no time limit. Do not wait for it.";

export const COLLECTED_TYPE =
  "{ output: string; exit_code?: number; session_id?: number; stopped?: string; wall_time_seconds: number }";

/** One command, from its start until the model has been told how it ended. */
export class CommandSession {
  readonly id: number;
  readonly itemId: string;
  /** The item as it was at the start. */
  readonly item: CommandItem;
  /** The item in its final state. Never rejects. */
  readonly finalItem: Promise<CommandItem>;
  readonly #tty: boolean;
  readonly #confinement: Confinement | null;
  readonly #sandbox: Sandbox;
  readonly #process: RunningProcess;
  readonly #output: SessionOutput;
  #exitCode: number | null = null;
  /** Set if the sandbox turned out not to work. */
  #failure: unknown = null;
  #stopNote: string | null = null;
  #timedOut = false;
  readonly #mustEnd: boolean;
  #cancelTimeout: (() => void) | null = null;
  /** Each ends a wait, with the reason to give. */
  readonly #waiters = new Set<(reason: string) => void>();

  static async start(options: SessionOptions): Promise<CommandSession> {
    const startedAt = awakeMs();
    const { argv, cwd, env, confinement, sandbox, onlyReads, signal } = options;
    const output = new SessionOutput(options.onOutput);
    const process = await startProcess({
      argv,
      cwd,
      env,
      confinement,
      sandbox,
      onlyReads,
      signal,
      terminal: options.tty ? TERMINAL_SIZE : undefined,
      mergeOutput: true,
      onOutput: (chunk) => output.append(chunk),
    });
    return new CommandSession(options, process, output, startedAt);
  }

  private constructor(options: SessionOptions, process: RunningProcess, output: SessionOutput, startedAt: number) {
    this.id = options.id;
    this.itemId = options.item.id;
    this.item = options.item;
    this.#tty = options.tty;
    this.#mustEnd = options.mustEnd ?? false;
    this.#confinement = options.confinement;
    this.#sandbox = options.sandbox;
    this.#process = process;
    this.#output = output;
    this.finalItem = this.#runToEnd(options, startedAt);
  }

  get running(): boolean {
    return this.#exitCode === null;
  }

  /** Why it was ended, if it did not end by itself. */
  get stopNote(): string | null {
    return this.#stopNote;
  }

  get timedOut(): boolean {
    return this.#timedOut;
  }

  get lastOutput(): string {
    return this.#output.all().slice(-LAST_OUTPUT_LENGTH);
  }

  /** Ends every wait for the command, and with it the time limit. False if it cannot go to the background. */
  detach(): boolean {
    if (!this.running || this.#mustEnd) return false;
    if (this.#waiters.size > 0) this.#cancelTimeout?.();
    for (const end of this.#waiters) end(DETACHED_NOTE);
    return true;
  }

  hasLeftovers(): boolean {
    return this.#process.hasLeftovers();
  }

  ports(): Promise<number[]> {
    return this.#process.ports();
  }

  /** Stops its processes, and gives a function that continues them. */
  freeze(): () => void {
    return this.#process.freeze();
  }

  takeRefusedWrites(): string[] {
    return this.#process.takeRefusedWrites();
  }

  /** Whether it was started with rights that `confinement` does not give. */
  exceeds(confinement: Confinement | null): boolean {
    return allowsMore(this.#confinement, confinement);
  }

  /** Whether typing this could do what `sandbox` forbids, since the command was started with more than that. */
  typingEscapes(characters: string, sandbox: Confinement | null): boolean {
    return this.#tty && this.running && characters !== "" && characters !== CTRL_C && this.exceeds(sandbox);
  }

  type(characters: string): void {
    if (!this.running) return;
    if (this.#tty) this.#process.write(characters);
    else if (characters === CTRL_C) this.#process.interrupt();
    else throw new ToolError("This command has no input. Start it again with tty: true to type into it.");
  }

  async stop(note: string | null = null): Promise<void> {
    if (this.running) this.#stopNote ??= note;
    await this.#process.stop();
    await this.finalItem;
  }

  /** Waits for as long as `wait` says, and gives the reason if it returns early. An abort ends the command. */
  async wait(wait: Wait, signal: AbortSignal): Promise<string> {
    const reason = this.running && !signal.aborted ? await this.#wait(wait, signal) : "";
    if (this.running && signal.aborted) await this.stop("The command was aborted by the user.");
    if (this.#failure) throw this.#failure;
    return reason;
  }

  /** Waits, and reports what is new. `value` is for programs, and has the output as it was printed. */
  async collect(
    wait: Wait,
    presentation: Omit<Presentation, "tty">,
    signal: AbortSignal,
  ): Promise<Pick<ToolResult, "text" | "value">> {
    const startedAt = awakeMs();
    const reason = await this.wait(wait, signal);
    const seconds = (awakeMs() - startedAt) / 1000;
    const unread = this.#output.takeUnread();
    const output = unread.ends(presentation.maxBytes);
    const shown = present(unread, this.#exitCode, { ...presentation, tty: this.#tty });
    const text = [
      `Wall time: ${seconds.toFixed(4)} seconds`,
      this.running ? `Process running with session ID ${this.id}` : `Process exited with code ${this.#exitCode}`,
      ...[reason, this.#stopNote, shown.note].filter(Boolean),
      ...this.#sandbox.takeNotices(),
      "Output:",
      shown.output,
    ].join("\n");
    const state = this.running ? { session_id: this.id } : { exit_code: this.#exitCode };
    return {
      text,
      value: { wall_time_seconds: seconds, ...state, ...(this.#stopNote && { stopped: this.#stopNote }), output },
    };
  }

  #wait(wait: Wait, signal: AbortSignal): Promise<string> {
    const { questions } = this.#sandbox.hosts;
    const detector = new IdleDetector(wait);
    return new Promise((done) => {
      const end = (reason: string): void => {
        cancelTimer();
        signal.removeEventListener("abort", wake);
        this.#waiters.delete(end);
        done(reason);
      };
      const wake = (): void => end("");
      // These timers stand still while the user is asked about a host.
      const observeAfter = (elapsedMs: number): (() => void) => {
        const atMs = wait.until === "exit" ? wait.maxMs : Math.min(elapsedMs + OBSERVE_MS, wait.maxMs);
        return questions.setTimer(() => {
          if (atMs >= wait.maxMs) return wake();
          const { unreadBytes, endsInLine } = this.#output;
          const showsPrompt = this.#tty && endsInLine;
          const reason = detector.observe({ atMs, activity: this.#process.activity(), unreadBytes, showsPrompt });
          if (reason === null) cancelTimer = observeAfter(atMs);
          else end(reason);
        }, atMs - elapsedMs);
      };
      let cancelTimer = observeAfter(0);
      signal.addEventListener("abort", wake);
      this.#waiters.add(end);
    });
  }

  async #runToEnd({ item, timeoutMs }: SessionOptions, startedAt: number): Promise<CommandItem> {
    const onTimeout = (): void => {
      this.#timedOut = true;
      void this.stop(`The command timed out after ${timeoutMs} ms.`);
    };
    if (timeoutMs !== undefined) this.#cancelTimeout = this.#sandbox.hosts.questions.setTimer(onTimeout, timeoutMs);
    const ownCode = await this.#process.exited.catch((error: unknown) => {
      this.#failure = error;
      return 1;
    });
    this.#cancelTimeout?.();
    this.#output.end();
    this.#exitCode = this.#timedOut ? TIMEOUT_EXIT_CODE : ownCode;
    for (const end of this.#waiters) end("");
    return {
      ...item,
      status: this.#exitCode === 0 ? "completed" : "failed",
      exitCode: this.#exitCode,
      ...(this.#stopNote !== null && !this.#timedOut && { stopped: true }),
      aggregatedOutput: this.#failure ? errorMessage(this.#failure) : this.#output.all(),
      durationMs: Math.round(awakeMs() - startedAt),
    };
  }
}
