import type { Config } from "@codex/config";
import {
  configuredWindow,
  connect,
  type ConnectOptions,
  type ModelChoice,
  type ModelConnection,
  type ModelFacts,
  type ModelProfile,
  modelProfile,
  modelTraits,
} from "@codex/models";

/** A thread's connections, one for each provider that it has used, and what it has learned of their models. */
export class ModelConnections {
  readonly #options: ConnectOptions;
  readonly #connections = new Map<string, Promise<ModelConnection>>();
  readonly #probes = new Map<string, Promise<ModelFacts | null>>();
  /** Context windows that a provider named in an error. */
  readonly #learnedWindows = new Map<string, number>();

  constructor(options: ConnectOptions) {
    this.#options = options;
  }

  async open(choice: ModelChoice, config: Config): Promise<{ connection: ModelConnection; profile: ModelProfile }> {
    const connection = await this.#connection(choice, config);
    const key = modelKey(choice);
    const probe: ModelConnection["probe"] = (model) => {
      const earlier = modelTraits(model, choice.provider).runsInProcess ? undefined : this.#probes.get(key);
      const facts = earlier ?? connection.probe?.(model) ?? Promise.resolve(null);
      this.#probes.set(key, facts);
      return facts;
    };
    const profile = await modelProfile(choice, config, { probe }, this.#options);
    const learned = this.#learnedWindows.get(key);
    return { connection, profile: learned ? { ...profile, contextWindow: learned, source: "server" } : profile };
  }

  /** Call after a failure: a server that could not give a reply may not have answered the probe either. */
  forgetProbes(): void {
    this.#probes.clear();
  }

  learnWindow(choice: ModelChoice, tokens: number): void {
    this.#learnedWindows.set(modelKey(choice), tokens);
  }

  /** Connects ahead of the first request, which reports any failure. */
  warm(choice: ModelChoice, config: Config): void {
    this.#connection(choice, config).then(
      (connection) => connection.warm?.(),
      () => {},
    );
  }

  async close(): Promise<void> {
    const closing = [...this.#connections.values()].map((opening) => opening.then((connection) => connection.close()));
    this.#connections.clear();
    await Promise.allSettled(closing);
  }

  #connection(choice: ModelChoice, config: Config): Promise<ModelConnection> {
    const { provider } = choice;
    const contextWindow = configuredWindow(choice, config);
    const key = JSON.stringify([provider, modelTraits(choice.model, provider).runsInProcess && contextWindow]);
    const connection = this.#connections.get(key) ?? connect(provider, { ...this.#options, contextWindow });
    this.#connections.set(key, connection);
    return connection;
  }
}

function modelKey({ provider, model }: ModelChoice): string {
  return `${provider.baseUrl} ${model}`;
}
