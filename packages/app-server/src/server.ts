import { join } from "node:path";
import { findCodexHome } from "@codex/config";
import { closeServices, openServices, ThreadManager } from "@codex/core";
import { distFolder } from "@codex/host";
import type { ConfigFlags, RpcMessage, SessionSource } from "@codex/protocol";
import { Subscriptions } from "./subscriptions.ts";
import { Capabilities } from "./capabilities.ts";
import { Connection } from "./connection.ts";
import { Dispatcher } from "./dispatcher.ts";
import type { ServerState } from "./handler.ts";
import { IdleReaper } from "./idle-reaper.ts";
import { QueueRunner } from "./queue-runner.ts";

export interface ServerOptions {
  source: SessionSource;
  flags?: ConfigFlags;
  env?: NodeJS.ProcessEnv;
  /** How long an idle thread stays loaded with no subscriber. */
  idleGraceMs?: number;
}

/** A transport's handle on one client. */
export interface Link {
  /** `size` is the length of the text that the message came as. */
  receive(message: unknown, size?: number): void;
  /** Threads go on without the client. */
  close(): void;
}

/** The server, apart from any transport. */
export class AppServer {
  readonly #state: ServerState;
  readonly #dispatcher: Dispatcher;
  readonly #reaper: IdleReaper;

  constructor({ source, flags = {}, env = process.env, idleGraceMs = 60_000 }: ServerOptions) {
    const services = openServices({
      codexHome: findCodexHome(env),
      env,
      flags,
      helperBin: join(distFolder(), "bin"),
      connectEmbedded: async (options) => (await import("@codex/embedded")).connectEmbedded(options),
    });
    const subscriptions = new Subscriptions((threadId) => this.#reaper.watch(threadId));
    const threads = new ThreadManager(services, (threadId) => subscriptions.hostFor(threadId));
    const capabilities = new Capabilities(services, threads, (notification) => subscriptions.broadcast(notification));
    threads.extend(capabilities.extensions);
    const queue = new QueueRunner({ services, threads, subscriptions });
    // `exec` does the one task that it was given.
    if (source !== "exec") queue.start();
    this.#state = { services, capabilities, subscriptions, threads, queue, source };
    this.#reaper = new IdleReaper(this.#state, idleGraceMs);
    this.#dispatcher = new Dispatcher(this.#state);
  }

  connect(deliver: (message: RpcMessage) => void): Link {
    const { subscriptions } = this.#state;
    const connection = new Connection(deliver);
    subscriptions.join(connection);
    return {
      receive: (message, size = 0) => this.#dispatcher.receive(message, connection, size),
      close() {
        subscriptions.leave(connection);
        connection.close();
      },
    };
  }

  /** Answers what was asked, then ends every turn and command. Close the links first. */
  async close(): Promise<void> {
    this.#state.queue.stop();
    await this.#dispatcher.drain();
    this.#reaper.stop();
    await this.#state.threads.close();
    this.#state.capabilities.close();
    closeServices(this.#state.services);
  }
}
