// A model that runs in this process. The runtime and the weights are fetched on first use, into `CODEX_HOME/embedded`.
import { join } from "node:path";
import { Readable } from "node:stream";
import { type ModelConnection, ModelError, type ModelEvent, type ModelFacts, type ModelRequest } from "@codex/models";
import { errorMessage, fileErrorReason, type TokenUsage, UserError } from "@codex/protocol";
import { warningsFor } from "./warnings.ts";
import { respond } from "./chat/respond.ts";
import { type Job, notify } from "./job.ts";
import { leaseModel, type ModelLease } from "./model-pool.ts";
import { installRuntime, prebuiltName } from "./runtime/install.ts";
import { loadModel } from "./runtime/llama-model.ts";
import { loadRuntime } from "./runtime/load.ts";
import { obtainWeights } from "./weights/weights.ts";

const UNOPENED_WINDOW = 8192;

export interface EmbeddedOptions {
  codexHome: string;
  env: NodeJS.ProcessEnv;
  /** In tokens. It is lowered to what the model was trained for. */
  contextWindow?: number;
}

interface OpenModel {
  /** `request.model`, as it was given. */
  requested: string;
  name: string;
  lease: ModelLease;
}

function toModelError(error: unknown): ModelError {
  if (error instanceof ModelError) return error;
  if (error instanceof UserError) return new ModelError(error.message);
  if (error instanceof Error && "syscall" in error) {
    const file = "path" in error ? String(error.path) : "its files";
    return new ModelError(`The embedded model cannot use ${file}: ${fileErrorReason(error)}.`);
  }
  return new ModelError(`The embedded model failed: ${errorMessage(error)}`);
}

class EmbeddedConnection implements ModelConnection {
  readonly #options: EmbeddedOptions;
  readonly #warningsGiven = new Set<string>();
  #open: OpenModel | undefined;
  #window: number | undefined;
  #current: { stop: AbortController; finished: Promise<void> } | undefined;

  constructor(options: EmbeddedOptions) {
    this.#options = options;
  }

  async *stream(request: ModelRequest, signal: AbortSignal): AsyncGenerator<ModelEvent> {
    const events = new Readable({ objectMode: true, read() {} });
    const stop = new AbortController();
    const job: Job = { signal: AbortSignal.any([signal, stop.signal]), emit: (event) => events.push(event) };
    const finished = this.#serve(request, job).then((lastEvent) => {
      events.push(lastEvent);
      events.push(null);
    });
    this.#current = { stop, finished };
    try {
      yield* events as AsyncIterable<ModelEvent>;
    } finally {
      // The caller may have stopped reading early.
      stop.abort();
      await finished;
    }
  }

  /** The window is unknown until the weights are loaded. Until then, this gives the smallest window of the default models. */
  probe(requested: string): Promise<ModelFacts> {
    const window = this.#open?.requested === requested ? this.#window : undefined;
    return Promise.resolve({ contextWindow: window ?? UNOPENED_WINDOW, supportsVision: false });
  }

  async close(): Promise<void> {
    this.#current?.stop.abort();
    await this.#current?.finished;
    await this.#release();
  }

  /** Returns the stream's last event. */
  async #serve(request: ModelRequest, job: Job): Promise<ModelEvent> {
    try {
      job.signal.throwIfAborted();
      return { type: "completed", usage: await this.#answer(request, job) };
    } catch (error) {
      return job.signal.aborted ? { type: "aborted" } : { type: "failed", error: toModelError(error) };
    }
  }

  async #answer(request: ModelRequest, job: Job): Promise<TokenUsage> {
    const { name, lease } = await this.#openModel(request.model, job);
    return lease.use(job, (model) => {
      this.#window = model.contextWindow;
      for (const warning of warningsFor(name, model, request)) {
        if (!this.#warningsGiven.has(warning)) notify(job, warning);
        this.#warningsGiven.add(warning);
      }
      return respond(model, request, job);
    });
  }

  async #openModel(requested: string, job: Job): Promise<OpenModel> {
    if (this.#open?.requested === requested) return this.#open;
    await this.#release();
    const { codexHome, env, contextWindow } = this.#options;
    const root = join(codexHome, "embedded");
    prebuiltName(); // An unsupported platform is refused before anything is downloaded.
    const { name, path } = await obtainWeights(requested, root, env, job);
    const runtime = await loadRuntime(await installRuntime(root, env, job));
    const lease = leaseModel(`${contextWindow} ${path}`, () => loadModel(runtime, path, contextWindow));
    this.#open = { requested, name, lease };
    return this.#open;
  }

  async #release(): Promise<void> {
    const open = this.#open;
    this.#open = undefined;
    await open?.lease.release();
  }
}

/** `request.model` is `auto`, an absolute path to a GGUF file or a safetensors folder, or a Hugging Face name. */
export function connectEmbedded(options: EmbeddedOptions): ModelConnection {
  return new EmbeddedConnection(options);
}
