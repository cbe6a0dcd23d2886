import { type CommandOptions, type Confinement, Timeout, UserError } from "@codex/protocol";
import { type RunningProcess, startProcess, type StreamName } from "@codex/sandboxing";

const TIMED_OUT = 124;
const DEFAULT_SIZE = { rows: 24, cols: 80 };
const MAX_HELD_MB = 24;

export interface OutputDelta {
  stream: StreamName;
  deltaBase64: string;
  capReached: boolean;
}

export interface CommandPlan {
  cwd: string;
  env: NodeJS.ProcessEnv;
  confinement: Confinement | null;
  /** Either may be infinite. */
  outputBytesCap: number;
  timeoutMs: number;
  onOutput: (delta: OutputDelta) => void;
}

export interface Outcome {
  exitCode: number;
  stdout: string;
  stderr: string;
  stdoutCapReached: boolean;
  stderrCapReached: boolean;
}

/** One stream's output, up to its cap. */
class Capture {
  readonly chunks: Buffer[] = [];
  size = 0;
  capReached = false;

  /** The part of `chunk` that fits. */
  admit(chunk: Buffer, cap: number): Buffer {
    const part = chunk.subarray(0, cap - this.size);
    this.size += part.length;
    this.capReached = this.size === cap;
    return part;
  }

  text(): string {
    return Buffer.concat(this.chunks).toString("utf8");
  }
}

/** A program that a client runs for itself. It takes input and signals while it is still starting. */
export class ClientCommand {
  readonly started: Promise<RunningProcess>;
  readonly ended: Promise<Outcome>;
  readonly #options: CommandOptions;
  readonly #waiting = new AbortController();
  readonly #captures = { stdout: new Capture(), stderr: new Capture() };
  #isInputClosed = false;
  #hasOverflowed = false;

  constructor(options: CommandOptions, plan: Promise<CommandPlan>) {
    this.#options = options;
    this.started = plan.then((planned) => this.#start(planned));
    this.ended = Promise.all([this.started, plan]).then(([running, { timeoutMs }]) => this.#await(running, timeoutMs));
  }

  async write(input: { deltaBase64?: string | null; closeStdin?: boolean | null }): Promise<void> {
    const { deltaBase64, closeStdin } = input;
    if (!this.#options.streamStdin && !this.#options.tty) {
      throw new UserError("This command takes no input. Start it with streamStdin or tty.");
    }
    if (this.#isInputClosed && deltaBase64) throw new UserError("This command's input has been closed.");
    if (closeStdin) this.#isInputClosed = true;
    const running = await this.started;
    if (deltaBase64) running.write(Buffer.from(deltaBase64, "base64"));
    if (closeStdin) running.closeInput();
  }

  async resize({ rows, cols }: typeof DEFAULT_SIZE): Promise<void> {
    if (!this.#options.tty) throw new UserError("This command has no terminal to resize. Start it with tty.");
    (await this.started).resize({ rows, columns: cols });
  }

  async kill(): Promise<void> {
    this.#waiting.abort();
    (await this.started.catch(() => null))?.kill();
  }

  #start(plan: CommandPlan): Promise<RunningProcess> {
    const { command, tty, streamStdin, size } = this.#options;
    const { rows, cols } = size ?? DEFAULT_SIZE;
    const variables = Object.entries({ ...plan.env, ...this.#options.env });
    return startProcess({
      argv: command,
      cwd: plan.cwd,
      env: Object.fromEntries(variables.flatMap(([name, value]) => (value == null ? [] : [[name, value]]))),
      confinement: plan.confinement,
      terminal: tty ? { rows, columns: cols } : undefined,
      stdin: streamStdin ?? false,
      signal: this.#waiting.signal,
      onOutput: (chunk, stream) => this.#take(chunk, stream, plan),
    });
  }

  #take(chunk: Buffer, stream: StreamName, { outputBytesCap, onOutput }: CommandPlan): void {
    const capture = this.#captures[stream];
    if (capture.capReached || this.#hasOverflowed) return;
    const part = capture.admit(chunk, outputBytesCap);
    if (this.#options.streamStdoutStderr || this.#options.tty) {
      onOutput({ stream, deltaBase64: part.toString("base64"), capReached: capture.capReached });
    } else if (capture.size <= MAX_HELD_MB * 1024 * 1024) {
      capture.chunks.push(Buffer.from(part));
    } else {
      this.#hasOverflowed = true;
      void this.kill();
    }
  }

  async #await(running: RunningProcess, timeoutMs: number): Promise<Outcome> {
    let hasTimedOut = false;
    const timeOut = (): void => {
      hasTimedOut = true;
      void running.stop();
    };
    const timer = new Timeout(timeOut, timeoutMs);
    const exitCode = await running.exited.finally(() => timer.clear());
    if (this.#hasOverflowed) {
      throw new UserError(
        `The command was stopped after ${MAX_HELD_MB} MB of output. Set streamStdoutStderr for more.`,
      );
    }
    const { stdout, stderr } = this.#captures;
    return {
      exitCode: hasTimedOut ? TIMED_OUT : exitCode,
      stdout: stdout.text(),
      stderr: stderr.text(),
      stdoutCapReached: stdout.capReached,
      stderrCapReached: stderr.capReached,
    };
  }
}
