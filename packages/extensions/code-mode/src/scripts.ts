import type { ThreadPort } from "@codex/extension";
import { clockMs } from "@codex/protocol";
import { type CallContext, type ShownResult, type Tool, ToolError, truncateMiddle } from "@codex/tools";
import { Cell, type CellState } from "./cell.ts";

const MAX_RUNNING = 8;
const MAX_WAIT_MS = 3_600_000;
const BYTES_PER_TOKEN = 4;
const DEFAULT_BUSY_MS = 30_000;
const DEFAULT_MEMORY_MIB = 256;
const EMPTY_STORE =
  "This thread was resumed or forked, which emptied the store of exec. load() gives undefined for what was stored before that, so compute it again.";

export interface CollectOptions {
  waitMs: number;
  maxTokens: number;
  terminate?: boolean | undefined;
  signal: AbortSignal;
}

function heading(state: CellState, cellId: string, seconds: number): string {
  const status = state === "running" ? `running with cell ID ${cellId}` : state;
  return `Script ${status}\nWall time ${seconds.toFixed(1)} seconds\nOutput:\n`;
}

/** The scripts of one thread, and what they have stored. */
export class Scripts {
  readonly #thread: ThreadPort;
  /** Those that run, or whose end the model has not been told. */
  readonly #cells = new Map<string, Cell>();
  readonly #stored = new Map<string, string>();
  #lastId = 0;
  /** True until the model knows that what an earlier run of the thread stored is gone. */
  #owesStoreNote: boolean;

  constructor(thread: ThreadPort) {
    this.#thread = thread;
    this.#owesStoreNote = thread.origin === "resume" || thread.origin === "fork";
  }

  /** Returns the id of its cell. */
  start(source: string, tools: Tool[], context: CallContext): string {
    const running = this.#runningIds();
    if (running.length >= MAX_RUNNING)
      throw new ToolError(
        `Too many scripts are running. Wait for one of these cells, or terminate it: ${running.join(", ")}.`,
      );
    const { max_busy_ms: busyMs = DEFAULT_BUSY_MS, max_memory_mib: memoryMib = DEFAULT_MEMORY_MIB } =
      this.#thread.loaded.config.code_mode ?? {};
    if (this.#owesStoreNote && /\bload\b/.test(source)) {
      this.#owesStoreNote = false;
      this.#thread.note(EMPTY_STORE);
    }
    const id = String(++this.#lastId);
    this.#cells.set(id, new Cell({ source, tools, context, stored: this.#stored, busyMs, memoryMib }));
    return id;
  }

  /** Waits for a cell to end or yield, and reports what is new. */
  async collect(id: string, { waitMs, maxTokens, terminate, signal }: CollectOptions): Promise<ShownResult> {
    const cell = this.#cells.get(id);
    if (!cell) {
      const error = `Script error:\nexec cell ${id} not found. A cell lasts until its end is reported or its turn is over.`;
      return { text: heading("failed", id, 0) + error, failed: true };
    }
    const startedAt = clockMs();
    if (!terminate) await cell.wait(Math.min(waitMs, MAX_WAIT_MS), signal);
    if (terminate || signal.aborted || cell.state !== "running") {
      await cell.stop();
      this.#cells.delete(id);
    }
    const { texts, images, notes } = cell.takeOutput();
    const output = [truncateMiddle(texts.join("\n"), maxTokens * BYTES_PER_TOKEN), ...notes].filter(Boolean).join("\n");
    const text = heading(cell.state, id, (clockMs() - startedAt) / 1000) + output;
    return { text, images, failed: cell.state === "failed" };
  }

  noteQuestion(callId: string): void {
    for (const cell of this.#cells.values()) cell.noteQuestion(callId);
  }

  /** A script's calls run under its turn's policy, so it cannot outlive the turn. */
  async endTurn(): Promise<void> {
    const running = this.#runningIds();
    await Promise.all([...this.#cells.values()].map((cell) => cell.stop()));
    this.#cells.clear();
    if (running.length > 0)
      this.#thread.note(`These exec cells were stopped unfinished when their turn ended: ${running.join(", ")}.`);
  }

  #runningIds(): string[] {
    return [...this.#cells].flatMap(([id, { state }]) => (state === "running" ? [id] : []));
  }
}
