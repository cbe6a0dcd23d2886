import type { Config } from "@codex/config";
import {
  connect,
  type ModelChoice,
  type ModelConnection,
  type ModelProfile,
  modelProfile,
  type Provider,
  type Surroundings,
} from "@codex/models";

/** A thread's connections, one for each provider that it has used, and what it has learned of their models. */
export class ModelLine {
  readonly #surroundings: Surroundings;
  readonly #connections = new Map<string, Promise<ModelConnection>>();
  readonly #probes = new Map<string, ReturnType<NonNullable<ModelConnection["probe"]>>>();
  /** Windows that a provider's refusal has named. */
  readonly #learnedWindows = new Map<string, number>();

  constructor(surroundings: Surroundings) {
    this.#surroundings = surroundings;
  }

  async open(choice: ModelChoice, config: Config): Promise<{ connection: ModelConnection; profile: ModelProfile }> {
    const connection = await this.#connection(choice, config);
    const key = modelKey(choice);
    const probe: ModelConnection["probe"] = (model) => {
      // The embedded model knows more once it has loaded, and asking it costs nothing.
      const earlier = choice.provider.wire === "embedded" ? undefined : this.#probes.get(key);
      const facts = earlier ?? connection.probe?.(model) ?? Promise.resolve(null);
      this.#probes.set(key, facts);
      return facts;
    };
    const profile = await modelProfile(choice, config, { probe });
    const learned = this.#learnedWindows.get(key);
    return { connection, profile: learned ? { ...profile, contextWindow: learned, source: "server" } : profile };
  }

  learnWindow(choice: ModelChoice, tokens: number): void {
    this.#learnedWindows.set(modelKey(choice), tokens);
  }

  /** A fault is left for the first request to report. */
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

  #connection({ provider, model }: ModelChoice, config: Config): Promise<ModelConnection> {
    const key = providerKey(provider);
    const contextWindow = config.models?.[model]?.context_window ?? config.model_context_window;
    const connection = this.#connections.get(key) ?? connect(provider, { ...this.#surroundings, contextWindow });
    this.#connections.set(key, connection);
    return connection;
  }
}

function providerKey(provider: Provider): string {
  return JSON.stringify(provider);
}

function modelKey({ provider, model }: ModelChoice): string {
  return `${provider.baseUrl} ${model}`;
}
