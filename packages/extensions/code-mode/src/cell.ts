import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { distFolder } from "@codex/host";
import { errorMessage, imageDataUrl, MAX_IMAGE_MIB, parseJson, Timeout } from "@codex/protocol";
import type { CallContext, CallOutcome, Tool } from "@codex/tools";
import { declarationOf, identifierOf } from "./declarations.ts";
import type { Answer, Job, WorkerEvent } from "./messages.ts";

const WATCH_INTERVAL_MS = 100;
const MAX_STEP_MS = 500;
/** QuickJS checks its own depth, but each of its frames takes much more of the real stack. */
const STACK_MIB = 64;

export type CellState = "running" | "completed" | "failed" | "terminated";

export interface CellOptions {
  source: string;
  tools: Tool[];
  context: CallContext;
  /** The thread's, which the script's changes go into. */
  stored: Map<string, string>;
  busyMs: number;
  memoryMib: number;
}

export interface CellOutput {
  texts: string[];
  images: string[];
  /** What the model has to know, whatever the script chose to show. */
  notes: string[];
}

interface OpenCall {
  stopper: AbortController;
  done: Promise<void>;
  isAsking: boolean;
}

function valueOf({ status, text, value, images = [] }: CallOutcome): unknown {
  if (status !== "completed") return text;
  return value ?? (images.length > 0 ? { text, image_url: images.at(-1), images } : text);
}

/** One script, on a thread of its own, so that nothing it does can hold the server up. */
export class Cell {
  state: CellState = "running";
  readonly #options: CellOptions;
  readonly #worker: Worker;
  readonly #watchdog: NodeJS.Timeout;
  /** By the name that the script uses. */
  readonly #toolNames: Map<string, string>;
  readonly #calls = new Map<string, OpenCall>();
  #output: CellOutput = { texts: [], images: [], notes: [] };
  #hasYielded = false;
  #waiter: { wake: () => void; timer: Timeout } | undefined;
  #gone: Promise<unknown> = Promise.resolve();

  constructor(options: CellOptions) {
    const { source, tools, stored, busyMs, memoryMib } = options;
    this.#options = options;
    this.#toolNames = new Map(tools.map(({ name }) => [identifierOf(name), name]));
    const listed = tools.map((tool) => ({ name: identifierOf(tool.name), description: declarationOf(tool) }));
    // With streams of its own, what the engine prints as it dies cannot reach the terminal or a client's pipe.
    const settings = { env: {}, execArgv: [], stdout: true, stderr: true, resourceLimits: { stackSizeMb: STACK_MIB } };
    this.#worker = new Worker(join(distFolder(), "script-worker.js"), settings);
    this.#worker.on("message", (event: WorkerEvent) => this.#receive(event));
    this.#worker.on("error", (error) => this.#end("failed", `The script's engine stopped: ${errorMessage(error)}`));
    this.#send({ type: "run", source, tools: listed, stored, memoryMib });
    let [activeMs, spentMs] = [0, 0];
    this.#watchdog = setInterval(() => {
      const { active } = this.#worker.performance.eventLoopUtilization();
      // A longer step than this is a suspension of the whole process.
      spentMs += Math.min(active - activeMs, MAX_STEP_MS);
      activeMs = active;
      if (spentMs <= busyMs) return;
      this.#end("failed", `The script computed for more than ${busyMs / 1000} s. Use a command for heavy work.`);
    }, WATCH_INTERVAL_MS);
  }

  /** Until the script ends or yields. The time does not run out while the user is being asked about a call. */
  wait(ms: number, signal: AbortSignal): Promise<void> {
    if (this.state !== "running" || this.#hasYielded || signal.aborted) return Promise.resolve();
    return new Promise((done) => {
      const wake = (): void => {
        timer.clear();
        signal.removeEventListener("abort", wake);
        this.#waiter = undefined;
        done();
      };
      const timer = new Timeout(() => {
        if (![...this.#calls.values()].some(({ isAsking }) => isAsking)) wake();
      }, ms);
      signal.addEventListener("abort", wake);
      this.#waiter = { wake, timer };
    });
  }

  noteQuestion(callId: string): void {
    const call = this.#calls.get(callId);
    if (call) call.isAsking = true;
  }

  takeOutput(): CellOutput {
    const output = this.#output;
    this.#output = { texts: [], images: [], notes: [] };
    this.#hasYielded = false;
    return { ...output, notes: [...new Set(output.notes)] };
  }

  /** Resolves when the script and all of its calls are over. */
  async stop(): Promise<void> {
    this.#end("terminated", null);
    await this.#gone;
  }

  #send(message: Job | Answer): void {
    this.#worker.postMessage(message, []);
  }

  #receive(event: WorkerEvent): void {
    if (this.state !== "running") return;
    switch (event.type) {
      case "text":
        this.#output.texts.push(event.value);
        return;
      case "image":
        return this.#addImage(event.value);
      case "call":
        return this.#call(event);
      case "stored":
        for (const [key, json] of event.changes) this.#options.stored.set(key, json);
        return;
      case "yield":
        this.#hasYielded = true;
        return this.#waiter?.wake();
      case "end":
        if (this.#calls.size > 0)
          this.#output.notes.push(`The script ended before ${this.#calls.size} of its calls, which were stopped.`);
        return this.#end(event.error === null ? "completed" : "failed", event.error);
    }
  }

  /** A provider refuses the whole request for one broken image. */
  #addImage(url: string): void {
    const bytes = Buffer.from(url.slice(url.indexOf(",") + 1), "base64");
    const checked = bytes.length <= MAX_IMAGE_MIB * 1024 * 1024 && imageDataUrl(bytes);
    if (checked) this.#output.images.push(checked);
    else
      this.#output.notes.push(
        `An image was left out: it is not a PNG, JPEG, GIF or WebP of at most ${MAX_IMAGE_MIB} MiB.`,
      );
  }

  #call({ id, name, json }: Extract<WorkerEvent, { type: "call" }>): void {
    const { context } = this.#options;
    const callId = `${context.callId}-${id}`;
    const stopper = new AbortController();
    const call = { callId, name: this.#toolNames.get(name) ?? name, input: parseJson(json), signal: stopper.signal };
    const done = context.callTool(call).then((outcome) => {
      if (this.#calls.get(callId)?.isAsking) this.#waiter?.timer.refresh();
      this.#calls.delete(callId);
      if (this.state !== "running") return;
      if (outcome.status === "declined") this.#output.notes.push(`tools.${name} was refused: ${outcome.text}`);
      this.#output.notes.push(...outcome.notes);
      this.#send({
        type: "answer",
        id,
        isError: outcome.status !== "completed",
        json: JSON.stringify(valueOf(outcome)),
      });
    });
    this.#calls.set(callId, { stopper, done, isAsking: false });
  }

  #end(state: CellState, error: string | null): void {
    if (this.state !== "running") return;
    this.state = state;
    if (error !== null) this.#output.notes.push(`Script error:\n${error}`);
    clearInterval(this.#watchdog);
    const calls = [...this.#calls.values()];
    for (const { stopper } of calls) stopper.abort();
    this.#gone = Promise.all([this.#worker.terminate(), ...calls.map(({ done }) => done)]);
    this.#waiter?.wake();
  }
}
