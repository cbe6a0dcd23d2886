import { connect, type ConnectOptions, type ModelConnection, type Provider } from "@codex/models";

/** A thread's connection to its provider, made on first use and replaced when the provider changes. */
export class ModelLine {
  readonly #options: ConnectOptions;
  #current: { provider: Provider; connection: Promise<ModelConnection> } | null = null;

  constructor(options: ConnectOptions) {
    this.#options = options;
  }

  to(provider: Provider): Promise<ModelConnection> {
    if (this.#current?.provider !== provider) {
      void this.close();
      this.#current = { provider, connection: connect(provider, this.#options) };
    }
    return this.#current.connection;
  }

  /** A fault is left for the first request to report. */
  warm(provider: Provider): void {
    this.to(provider).then(
      (connection) => connection.warm?.(),
      () => {},
    );
  }

  async close(): Promise<void> {
    const closing = this.#current;
    this.#current = null;
    await closing?.connection.then((connection) => connection.close()).catch(() => {});
  }
}
